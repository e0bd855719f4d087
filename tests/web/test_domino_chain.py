from tests.web.node import WEB, javascript


def test_no_domino_chain_overlaps_itself_breaks_or_leaves_the_table():
    faults = javascript(
        """
        const { arm, bounds } = await import(module);
        const shared = (a, b, start, length) =>
            Math.min(a[start] + a[length], b[start] + b[length]) - Math.max(a[start], b[start]);
        let seed = 1;
        const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
        const faults = [];
        for (let trial = 0; trial < 1000; trial++) {
            const doubles = [];
            while (doubles.length < 28) doubles.push(!doubles.at(-1) && below(3) === 0);
            const [lead, limit] = [below(28), 5.5 + below(14) / 2];
            const start = doubles[lead] ? 0.5 : 1;
            const boxes = [
                ...arm(doubles.slice(0, lead).reverse(), -1, start, limit).reverse(),
                { x: 0, y: 0, angle: doubles[lead] ? 90 : 0 },
                ...arm(doubles.slice(lead + 1), 1, start, limit),
            ].map((pose) => bounds([pose]));
            boxes.forEach((a, i) => {
                if (a.x < -limit || a.x + a.width > limit) faults.push(["out", trial, i]);
                boxes.slice(i + 1).forEach((b, gap) => {
                    const both = [shared(a, b, "x", "width"), shared(a, b, "y", "height")];
                    const [least, most] = [Math.min(...both), Math.max(...both)];
                    if (least > 0) faults.push(["overlap", trial, i]);
                    if (gap === 0 && (least < 0 || most < 1)) faults.push(["break", trial, i]);
                });
            });
        }
        return faults.slice(0, 5);
        """,
        module=(WEB / "src/table/games/domino-chain.js").as_uri(),
    )
    assert faults == []

"""How the web SDK's client signs in and out."""

from tests.server.features.accounts.provider import Provider
from tests.server.features.apps.tenants import Tenant
from tests.web.node import javascript


def test_each_way_to_sign_in_makes_the_session_the_clients_own(server):
    with Provider() as provider:
        steps = javascript(
            """
            const heard = [];
            const client = new Boardhall({ url, onSession: (session) => heard.push(session) });
            const steps = [];
            for (const signIn of [
              () => client.createGuestSession({ app }),
              () => client.refreshSession(),
              () => client.linkSession({ idToken }),
              () => client.createGuestSession({ app }),
              () => client.exchangeSession({ app, idToken }),
            ]) {
              const session = await signIn();
              const { id } = await client.getPlayer({ playerId: "me" });
              const isOwn = client.session === session && id === session.player.id;
              steps.push([id, isOwn && heard.pop() === session && !heard.length]);
            }
            return steps;
            """,
            url=server.url,
            app=Tenant(server, "--guests", "on", *provider.flags).app,
            idToken=provider.token(),
        )
    players, adopted = zip(*steps, strict=True)
    assert all(adopted)
    assert [player == players[0] for player in players] == [True, True, True, False, True]


def test_a_backend_keeps_its_key_when_it_issues_and_revokes_sessions(server):
    assert javascript(
        """
        let heard = 0;
        const backend = new Boardhall({ url, token, onSession: () => heard++ });
        await backend.revokeSession({
          refreshToken: (await backend.issueSession({ externalId: "ada" })).refreshToken,
        });
        await backend.issueSession({ externalId: "bea" });
        return !heard && !backend.session;
        """,
        url=server.url,
        token=Tenant(server).token,
    )


def test_watches_and_socket_calls_follow_the_session_until_it_is_revoked(server):
    seats, errors, signed_out = javascript(
        """
        const { a, b, matchId } = await start(url);
        const updates = a.watchMatch({ matchId });
        await updates.next();
        await a.makeMove({ matchId, move: { text: "e4" } });
        await a.refreshSession({ refreshToken: b.session.refreshToken });
        const moved = await a.makeMove({ matchId, move: { text: "e5" } });
        const { match } = await until(updates, ({ match }) => match?.turn === 2);
        await a.revokeSession();
        const errors = await Promise.all([all(updates), a.getMatch({ matchId })].map(failure));
        a.close();
        return [[moved.yourSeat, match.yourSeat], errors, !a.session];
        """,
        url=server.url,
    )
    assert (seats, signed_out) == ([1, 1], True)
    assert all(error["reason"].startswith("TOKEN_") for error in errors)


def test_a_renewal_that_ends_late_does_not_undo_a_sign_in(server):
    caller, signed_in, heard = javascript(
        """
        const old = { ...(await Boardhall.guest({ url })).session, expireTime: undefined };
        let release;
        const held = new Promise((resolve) => (release = resolve));
        const slow = async (address, init) => {
          if (address.endsWith(":refresh")) await held;
          return fetch(address, init);
        };
        const heard = [];
        const onSession = ({ player }) => heard.push(player.id);
        const client = new Boardhall({ url, session: old, fetch: slow, onSession });
        const waiting = client.getPlayer({ playerId: "me" });
        const { player } = await client.createGuestSession();
        release();
        return [(await waiting).id, player.id, heard];
        """,
        url=server.url,
    )
    assert [caller] == [signed_in] == heard

"""The load generator behind `boardhall bench`: `report = await run(Plan(...))`, in `runner`."""

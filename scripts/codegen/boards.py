"""The web component's index of boards: one for each game in game.proto."""

from codegen.model import Api
from codegen.typescript import HEADER


def index(api: Api) -> str:
    games = [field.name for field in api.messages["GameState"].fields]
    imports = "".join(f'import {{ {game} }} from "./{game}.js";\n' for game in games)
    rows = "".join(f'  ["{game}", {game}],\n' for game in games)
    return f"{HEADER}\n{imports}\nexport const GAMES = new Map([\n{rows}]);\n"

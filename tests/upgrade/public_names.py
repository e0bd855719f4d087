"""Prints the commands, flags and Python SDK names of the installed Boardhall, one a line."""

import inspect
from importlib.metadata import entry_points
from unittest import mock

import typer

import boardhall_client


def command_names(command, words="boardhall"):
    yield words
    for parameter in command.params:
        if parameter.param_type_name == "option":
            yield from (f"{words} {flag}" for flag in parameter.opts + parameter.secondary_opts)
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from command_names(subcommand, f"{words} {name}")


def the_command():
    [script] = entry_points(group="console_scripts", name="boardhall")
    with mock.patch.object(typer.Typer, "__call__", autospec=True) as run:
        script.load()()
    return typer.main.get_command(run.call_args.args[0])


def sdk_names():
    for name in boardhall_client.__all__:
        exported = getattr(boardhall_client, name)
        yield from (f"{name} is a {base.__name__}" for base in exported.__mro__ if is_public(base))
        for member, value in inspect.getmembers(exported):
            if member == "__init__" or not member.startswith("_"):
                yield f"{name}.{member}"
                if inspect.isfunction(value):
                    yield from (f"{name}.{member}({each})" for each in parameter_names(value))


def is_public(base):
    return base.__name__ in boardhall_client.__all__ or base.__module__ == "builtins"


def parameter_names(function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            yield f"{parameter.name}="
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{parameter.name} in place {place}"


if __name__ == "__main__":
    print(*command_names(the_command()), *sdk_names(), sep="\n")

"""`tacitqa cache`."""

import shutil

import click

from tacitqa.home import cache_folder, writing

_CACHES = ("indexes", "models")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(_CACHES))
@click.option("--clear", is_flag=True, help="Delete them. They are made again when needed.")
def cache(names: tuple[str, ...], clear: bool) -> None:
    """Show or clear the kept indexes and converted models."""
    for name in names or _CACHES:
        folder = cache_folder(name)
        size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
        if clear and folder.exists():
            with writing(folder):
                shutil.rmtree(folder)
        click.echo(f"{name}: {size / 1e6:,.0f} MB {'cleared from' if clear else 'in'} {folder}")

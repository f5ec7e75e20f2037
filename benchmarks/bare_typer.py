"""The yardstick for start-up: a one-command typer app that prints its argument."""

import typer

app = typer.Typer()


@app.command()
def main(word: str) -> None:
    print(word)


app()

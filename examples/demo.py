"""What `make demo` runs: a few questions through the same code as `tacitqa ask`."""

import click

from tacitqa.cli import cli

FUJI = "The top of Mount Fuji is covered with snow."
EXAMPLES = {
    FUJI: [
        "What does the top of Mount Fuji have?",
        "What color does the top of Mount Fuji have?",
        "What is the temperature on top of Mount Fuji?",
        "What color is the car?",
    ],
    "After the eruption the top was covered with gray snow.": ["What color was the top?"],
    "Henry bought a laptop to learn programming and a camera to film birds.": [
        "Why did Henry buy a notebook?"
    ],
    "My hometown doubled in size in a decade and flooded in a day.": [
        "What happened to my hometown in a period of ten years?"
    ],
}

for text, questions in EXAMPLES.items():
    click.secho(f"\nText: {text}", bold=True)
    for question in questions:
        click.echo(f"\n? {question}")
        if status := cli(["ask", question, "--text", text], standalone_mode=False):
            raise SystemExit(status)

click.echo(
    "\nNow ask about your own file or folder (text, Markdown, HTML, PDF or DOCX):\n\n"
    '    .venv/bin/tacitqa ask "What color is the roof?" my-notes.txt\n'
)

"""Gives the manual's install steps the address of the repository from which the site is built."""


def on_page_markdown(markdown, page, config, files):
    if not config.repo_url:
        return markdown
    markdown = markdown.replace("this project's repository", f"[this project's repository]({config.repo_url})")
    return markdown.replace("THE_REPOSITORY", config.repo_url)

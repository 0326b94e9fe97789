"""Scores a deal as a student would: from the words and tables of a sheet's HTML, and nothing else."""

import math
import re

import lxml.html

NUMBER = r"[−-]?\d[\d,]*(?:\.\d+)?"


def number(text):
    return float(re.search(NUMBER, text)[0].replace(",", "").replace("−", "-"))


def texts(elements):
    return [" ".join(element.text_content().split()) for element in elements]


class Student:
    def __init__(self, html):
        self.page = lxml.html.fromstring(html.decode())
        self.words = " ".join(" ".join(self.page.find("body").itertext()).split())

    def stated(self, pattern, default=None):
        """The number that stands for `#` in a sentence of the sheet."""
        found = re.search(pattern.replace("#", f"({NUMBER})"), self.words)
        return number(found[1]) if found else default

    def total(self, deal):
        """`deal` has each issue's value as it is printed."""
        [tables] = self.page.xpath("//main/div[@class='issues']")
        total = self.stated("Start from #", 0) + add_up(tables, deal)
        return min(total, self.stated("A total above #", math.inf))

    def example(self):
        """The deal on the score card, the points on its lines, and its total."""
        rows = [texts(row) for row in self.page.xpath("//section[@class='card']//tbody/tr")]
        deal = {title: value for title, value, *_ in rows if value}
        points = [number(row[2]) for row in rows if row[2]]
        return deal, points, number(texts(self.page.xpath("//tfoot//td"))[1])


def add_up(tables, deal):
    sections = (section for section in tables if section.get("class"))
    return sum(READERS[section.get("class").split()[0]](section, deal) for section in sections)


def rows_of(section):
    return [texts(row) for row in section.xpath(".//tbody/tr")]


def lookup(section, deal):
    return number(dict(rows_of(section))[deal[section.findtext("h3")]])


def slopes(section, deal):
    value = number(deal[section.findtext("h3")])
    step = number(texts(section.xpath(".//thead//th"))[-1])
    start, points, rate = [row for row in rows_of(section) if number(row[0]) <= value][-1]
    return number(points) + (number(rate) * (value - number(start)) / step if rate else 0)


def grid(section, deal):
    (*down, across), columns = (texts(row) for row in section.xpath(".//thead/tr"))
    [row] = [row for row in rows_of(section) if row[: len(down)] == [deal[issue] for issue in down]]
    return number(row[len(down) + columns.index(deal[across])])


def bonuses(section, deal):
    return sum(number(amount) for amount, when in rows_of(section) if is_true(when, deal))


def is_true(sentence, deal):
    opening, _, rest = sentence.partition(" ")
    if not rest:
        return opening == "always"
    _, *clauses = re.split(f"(?:^| and )({'|'.join(map(re.escape, deal))}) is ", rest)
    holds = all(allows(words, deal[issue]) for issue, words in zip(clauses[::2], clauses[1::2], strict=True))
    return holds == (opening == "if")


def allows(words, value):
    if value in re.split(", | or ", words):
        return True
    if bounds := re.fullmatch("at least (.*) and at most (.*)", words) or re.fullmatch(r"(\d+) to (\d+)", words):
        return number(bounds[1]) <= number(value) <= number(bounds[2])
    if bounds := re.fullmatch("above (.*) and below (.*)", words):
        return number(bounds[1]) < number(value) < number(bounds[2])
    return False


def combination(section, deal):
    sums = []
    for group in section.findall("div"):
        start = sum(number(words.partition("from")[2]) for words in texts(group.findall("p")))
        sums.append(start + add_up(group.find("div"), deal))
    instruction = section.findtext("p")
    if "multiply" in instruction:
        return math.prod(sums)
    return max(sums) if "largest" in instruction else min(sums)


READERS = {reader.__name__: reader for reader in (lookup, slopes, grid, bonuses, combination)}

"""Results as classes really hand them in: forms' exports, a row for each student, titles and totals."""

import csv
import datetime
import io
import json
import random
from dataclasses import replace

import openpyxl
import pytest

from hani_catalog import load, summarise
from hani_catalog.model import Discount, Moment
from hani_catalog.results.in_memory import score_table
from hani_catalog.results.printing import printed
from hani_catalog.results.result import Failure, Result
from hani_catalog.results.scoring import score_results
from tests.formats.grid_kit import xlsx
from tests.scenario_kit import run, write

JOB = """\
Issue,Option,Candidate,Employer
Salary,50k,0,40
,60k,40,0
Start date,June,10,0
,August,0,20
No deal,,15,15
"""
POOL = "Issue,Option,Agency,Bakery,Garage\nFee,Low,0,9,5\n,High,9,1,2\nNo deal,,1,1,1\n"
A, B = ("50k", "June"), ("60k", "August")


@pytest.fixture(scope="module")
def job_folder(tmp_path_factory):
    return write(tmp_path_factory.mktemp("untidy") / "Job", {"points.csv": JOB})


@pytest.fixture(scope="module")
def job(job_folder):
    return load(job_folder)


def read(scenario, table, **columns):
    """A table's lines are separated by ` / `. `@` stands for both issues' headings, and `$A` and `$B` for deals."""
    text = table.replace(" / ", "\n").replace("@", "Salary,Start date")
    text = text.replace("$A", ",".join(A)).replace("$B", ",".join(B))
    return score_table(scenario, text.encode(), "results.csv", columns)


def deals(scored):
    return [each.result.outcome for each in scored.scores]


def named_rows(scored):
    return [problem.location.line for problem in scored.problems]


GOOGLE = (
    '"Timestamp","Username","What is your group number?","Did your group reach an agreement?",'
    '"Agreed salary (per year)","Which start date did you settle on?","How important was salary to you?"'
    ' / "2031/03/04 9:58:01 AM GMT+1","a","1","Yes","50k","June","Very"'
    ' / "2031/03/04 1:02:11 PM GMT+1","b","2","No, we ran out of time","60k","June","Not at all"'
    ' / "2031/03/04 1:03:40 PM GMT+1","c","3","Yes","60k","August",""'
)
MICROSOFT = (
    "ID,Start time,Completion time,Email,Name,Total points,Team,Salary?,Points - Salary?,Feedback - Salary?,Start date?"
    " / 1,3/4/31 9:58:01,3/4/31 9:59:01,anonymous,,0,Red,50k,0,,June"
    " / 2,3/4/31 9:58:05,3/4/31 9:59:31,anonymous,,0,Blue,,,,"
    " / 3,3/4/31 9:58:09,3/4/31 9:59:44,anonymous,,0,Green,60k,0,,August"
)
QUALTRICS_ROWS = (
    " / 2031-03-04 09:00:00,Survey Preview,True,R_0,9,$B"
    " / 2031-03-04 09:58:01,IP Address,True,R_1,1,$A"
    " / 2031-03-04 09:58:02,IP Address,True,R_2,2,,"
    " / 2031-03-04 09:58:03,IP Address,False,R_3,3,,"
    " / 2031-03-04 09:58:04,IP Address,True,R_4,3,$B"
)
TAGS = "StartDate,Status,Finished,ResponseId,Q1,"
QUESTIONS = " / Begun,Response Type,Finished,Response ID,Your pair,"
IMPORT_IDS = " / " + ",".join(['"{""ImportId"":""QID1""}"'] * 7)

SAME_THREE = {
    "Google Forms": GOOGLE,
    "Microsoft Forms": MICROSOFT,
    "Qualtrics": f"{TAGS}Q2,Q3{QUESTIONS}Terms - Salary,Terms - Start date{IMPORT_IDS}{QUALTRICS_ROWS}",
    "Qualtrics with tags": f"{TAGS}salary,start_date{QUESTIONS}How much?,When?{QUALTRICS_ROWS}",
    "snake case": "dyad_id,final_salary,final_start_date / 1,$A / 2,, / 3,$B",
    "a title with an issue's name": "Salary exercise / Pair,Our salary,Our start date / 1,$A / 2,, / 3,$B",
    "deal or no deal": "Pair,Deal or no deal?,@ / 1,Deal,$A / 2,No deal,$A / 3,Deal,$B",
    "an outcome in words": "Pair,How did it end?,@ / 1,Agreement,$A / 2,Impasse,$B / 3,Agreement,$B",
    "an impasse ticked": "Pair,Impasse?,@ / 1,,$A / 2,x,$A / 3,,$B",
    "an impasse denied": "Pair,Walked away,@ / 1,No,$A / 2,Yes,$A / 3,No,$B",
    "ones and zeros": "Pair,agreed,@ / 1,1,$A / 2,0,50k, / 3,1,$B",
    "Spanish": "Pareja,¿Llegaron a un acuerdo?,@ / 1,Sí,$A / 2,No,$A / 3,Sí,$B",
    "Italian": "Coppia,Avete raggiunto un accordo?,@ / 1,Sì,$A / 2,No,$A / 3,Sì,$B",
    "a scale of opinion": "Pair,@,It went well / 1,$A,Do not agree / 2,,,Agree / 3,$B,Agree",
    "Japanese": "ペア,合意しましたか,@ / 1,はい,$A / 2,いいえ,$A / 3,はい,$B",
    "an opinion": "Pair,Are you happy with the deal?,@ / 1,No,$A / 2,No,, / 3,Yes,$B",
    "another question": "Pair,Online?,@ / 1,No,$A / 2,Yes,, / 3,Yes,$B",
    "numbered deals": "Deal,@ / 0,$A / 1,, / 2,$B",
    "no deal and no names": "Pair,Candidate,@,Notes / 1,Ann,$A, / 2,,,,no agreement / 3,Cy,$B,",
    "no points without a deal": "Pair,@,Points / 1,$A,10 / 2,,, / 3,$B,40",
    "formulas filled down": "Pair,@,Sum / 1,$A,50 / 2,,,0 / 3,$B,60 / ,,,0 / ,,,#N/A",
    "headings in another order": "Pair,@ / 1,$A / 2,, / Start date,Salary,Pair / August,60k,3",
    "sent twice": "Time sent,Group,@ / 9:01,1,$A / 9:02,2,, / 9:03,Group 01,$A / 9:04,3,$B",
    "sent twice, in other words": "ID,When,Stand,@ / 1,9:01,k,$A / 2,9:02,m,, / 3,9:03,k,$A / 4,9:04,n,$B",
    "both partners, no roles": "Name,Pair,@ / a,1,$A / b,1,$A / c,2,, / d,2,, / e,3,$B / f,3,$B",
    "an ending in sentences": "Pair,Ending,@ / 1,We agreed,$A / 2,We did not reach a deal,$A / 3,We made a deal,$B",
    "a failure to agree": "Pair,Did you fail to agree?,@ / 1,No,$A / 2,Yes,$A / 3,No,$B",
    "headings in capitals": "Pair,@ / 1,$A / 2,, / PAIR,SALARY,START DATE / 3,$B",
    "numbered under any heading": "Name,Crew,@ / a,1,$A / b,1,$A / c,2,, / d,2,, / e,3,$B / f,3,$B",
    "both partners, by name": "At,Candidate,Employer,@ / 9:01,a,b,$A / 9:02,A,B,$A / 9:03,c,d,, / 9:05,e,f,$B",
    "pasted twice": "Candidate,Employer,@ / a,b,$A / c,d,, / a,b,$A / e,f,$B",
    "the same players again": "Candidate,Employer,@ / a,b,$A / a,b,, / a,b,$B",
    "rounds": "Round,Pair,@ / 1,1,$A / 1,2,, / 2,1,$B",
    "sections with one number": "Group,Candidate,@ / X,Ann,$A / X,Bo,, / X,Cy,$B",
    "an ending in other words": "Pair,How did it end?,@ / 1,Signed,$A / 2,One of us walked away,, / 3,Signed,$B",
    "no deal as an option": "Pair,@ / 1,$A / 2,N/A (no deal),N/A (no deal) / 3,$B",
    "a box left unticked": "Pair,Agreement?,@ / 1,Yes,$A / 2,,, / 3,Yes,$B",
    "a time below one": "Pair,Relative time,@ / 1,0.9,$A / 2,0.9,, / 3,1,$B",
    "players with and without digits": "Candidate,Employer,@ / Player 1,x,$A / Bo,y,, / Player 1,z,$B",
    "a long name": "Student,@ / Ann,$A / María José de la Cruz,, / Cy,$B",
    "a number with a letter": "Table,@ / 1,$A / 2b,, / 3,$B",
    "a room with many groups": "Buyer,Room,@ / a,101,$A / b,101,, / c,102,$B",
    "a question about preparing": "Pair,Did you prepare?,@ / 1,No,$A / 2,No,, / 3,Yes,$B",
    "a rating that counts 1, 2": "Name,Difficulty,@ / a,1,$A / b,2,, / c,1,$B",
    "a target beside the deal": "Pair,Target salary,Our salary,Start date / 1,60k,$A / 2,60k,, / 3,50k,$B",
    "paired by a colour": "Student,Card,@ / a,red,$A / c,blue,, / b,red,$A / d,blue,, / e,teal,$B / f,teal,$B",
    "roles swapped": "Pair,Candidate,Employer,@ / 1,a,b,$A / 2,c,d,, / 1,b,a,$B",
    "who opened": "Pair,Who opened,@ / 1,Candidate,$A / 2,Employer,, / 3,Employer,$B",
}


@pytest.mark.parametrize("kind", SAME_THREE)
def test_each_layout_gives_the_same_three_negotiations(job, kind):
    scored = read(job, SAME_THREE[kind])
    assert (scored.problems, deals(scored)) == ([], [A, None, B])


def test_a_form_sent_twice_counts_once_even_with_only_two_pairs(job):
    scored = read(job, "Id,Sent,Candidate,Employer,@ / 1,9:01,a,b,$A / 2,9:02,c,d,$B / 3,9:05,a,b,$A")
    assert (scored.problems, deals(scored)) == ([], [A, B])


ROW_FOR_EACH_STUDENT = {
    "plain": "Name,Group,Role,@ / Ann,1,Candidate,$A / Cy,2,Candidate,, / Bo,1,Employer,$A / Di,2,Employer,,",
    "other words": (
        "Sent,Who is this,Booth,I was,@,Fun / 9:01,Ann,4,the candidate,$A,5 / 9:01,Cy,7,the candidate,,,5"
        " / 9:02,Bo,4,the employer,$A,5 / 9:02,Di,7,the employer,,,4"
    ),
    "partners named": (
        "Your name,Your partner,Your role,@ / Ann,Bo,Candidate,$A / Cy,di,Candidate,, / Bo,ANN,Employer,$A"
        " / Di,Cy,Employer,,"
    ),
    "both roles given": (
        "Student,Pair,Partner's role,Your role,@ / Ann,1,Employer,Candidate,$A / Bo,1,Candidate,Employer,$A"
        " / Cy,2,Employer,Candidate,, / Di,2,Candidate,Employer,,"
    ),
    "numbers start again": (
        "Tutor,Pair,Name,Side,@ / K,1,Ann,Candidate,$A / K,1,Bo,Employer,$A / L,1,Cy,Candidate,, / L,1,Di,Employer,,"
    ),
    "the number typed once": (
        "Pair,Name,Role,@ / 1,Ann,Candidate,$A / ,Bo,Employer,$A / 2,Cy,Candidate,no deal, / ,Di,Employer,no deal,"
    ),
    "answers on different days": (
        "Day,Name,Pair,Role,@ / Mon,Ann,1,Candidate,$A / Tue,Bo,G1,Employer,$A / Mon,Cy,2,Candidate,,"
        " / Mon,Di,2,Employer,,"
    ),
    "one sent twice": (
        "Name,Pair,Role,@ / Ann,1,Candidate,$A / ann,1,Candidate,$A / Bo,Pair 1,Employer,$A / Cy,2,Candidate,,"
        " / Di,2,Employer,no deal,"
    ),
    "names in columns too": (
        "Candidate's name,Name of employer,Role,@ / Ann,Bo,Candidate,$A / ann,Bo,Employer,$A / Cy,Di,Candidate,,"
        " / Cy,Di,Employer,,"
    ),
}


@pytest.mark.parametrize("kind", ROW_FOR_EACH_STUDENT)
def test_the_rows_of_a_group_are_one_negotiation(job, kind):
    scored = read(job, ROW_FOR_EACH_STUDENT[kind])
    assert (scored.problems, deals(scored)) == ([], [A, None])
    assert [each.players for each in scored.scores] == [["Ann", "Bo"], ["Cy", "Di"]]


def test_leftover_students_share_a_role_and_a_partner_may_be_silent(job):
    table = "First name,Last name,Team,Role,@ / A,X,1,Candidate,$A / A,Y,1,Candidate,$A / B,X,1,Employer,$A"
    scored = read(job, f"{table} / C,X,2,Employer,$B")
    assert [each.players for each in scored.scores] == [["A X, A Y", "B X"], ["", "C X"]]


def test_partners_are_paired_by_first_names_and_a_leftover_joins_them(job):
    table = "Name,Partner,Role,@ / Ann Li,Bo,Candidate,$A / Bo Wu,ann,Employer,$A / Ann Oh,Di,Candidate,$B"
    scored = read(job, f"{table} / Di Ng,Ann,Employer,$B / Ed Yu,Di Ng,Candidate,$B")
    assert [each.players for each in scored.scores] == [["Ann Li", "Bo Wu"], ["Ann Oh, Ed Yu", "Di Ng"]]


def test_a_tidy_table_is_read_as_it_stands_whatever_its_labels(job):
    dice = random.Random(0)
    labels = {
        "Section": "AB",
        "Difficulty": "123",
        "Online": ["Yes", "No"],
        "Relative time": ["0.9", "1"],
        "Room": ["101", "102"],
        "treated": "01",
        "First offer by": ["Candidate", "Employer"],
        "Candidate": ["Boulware", "gpt-4o", "Player 1"],
    }
    for _ in range(200):
        names = dice.sample(sorted(labels), 3)
        outcomes = dice.choices([A, B, None], k=dice.randint(1, 8))
        rows = [["Pair", *names, "@"]]
        for pair, outcome in enumerate(outcomes, start=1):
            rows.append([str(pair), *(dice.choice(labels[name]) for name in names), *(outcome or ("", ""))])
        scored = read(job, " / ".join(map(",".join, rows)))
        assert (scored.problems, deals(scored)) == ([], outcomes), rows


def test_people_who_each_played_a_computer_are_no_partners(job):
    dice = random.Random(0)
    rows = [f"p{number},{dice.choice(['Candidate', 'Employer'])},{dice.choice(['$A', '$B'])}" for number in range(60)]
    assert len(read(job, " / ".join(["Name,Role,@", *rows])).scores) == 60


def test_agents_that_meet_again_count_each_time(job):
    games = ["x,y,$A", "y,x,$B", "x,x,$A"] * 2
    table = " / ".join(f"9:0{minute},{game}" for minute, game in enumerate(games))
    assert deals(read(job, f"At,Candidate,Employer,@ / {table}")) == [A, B, A] * 2


def test_a_yes_or_no_of_unknown_meaning_is_pointed_out(job):
    scored = read(job, "Pair,@,Hired / 1,$A,Yes / 2,$B,No")
    assert (deals(scored), scored.notes[-1]) == (
        [A, B],
        "'Hired' says no in row 3. If that means no deal, use --column deal=D.",
    )


@pytest.mark.parametrize("remark", ["Our last offer but we never agreed", "Close but there was no deal in the end"])
def test_a_remark_that_may_deny_the_deal_is_pointed_out(job, remark):
    scored = read(job, f"Pair,@,Comments / 1,$A,Not a hard game and we soon agreed / 2,$B,{remark} / 3,,,{remark}")
    assert deals(scored) == [A, B, None]
    assert scored.notes[-1].startswith(f"Counted a deal in row 3, although 'Comments' says '{remark}'")


@pytest.mark.parametrize("last", [[5], [5, 5, 5], [5, 5, 5, 5]], ids=["silent partner", "leftover", "same deal"])
def test_partners_with_no_group_are_named_although_one_deal_does_not_come_twice(tmp_path, last):
    options = "".join(f"Price,{price},{price},{9 - price}\n" for price in range(1, 6))
    sale = load(write(tmp_path, {"points.csv": f"Issue,Option,Seller,Buyer\n{options}"}))
    prices = [1, 1, 2, 2, 3, 3, 4, 4, *last]
    rows = [f"{name},{price}" for name, price in zip("abcdefghijkl", prices, strict=False)]
    [problem] = read(sale, " / ".join(["Student,Price", *rows])).problems
    assert problem.message.startswith("Partners seem to have a row each")


def test_a_copied_sheet_counts_once(job):
    rows = [["Pair", "Salary", "Start date"], [1, *A], [2, *B]]
    scored = score_table(job, xlsx(rows, other_sheets={"Backup": rows}), "a.xlsx")
    assert (deals(scored), "a copy of" in scored.notes[-1]) == ([A, B], True)


def test_a_vote_that_failed_in_the_room_is_named_only_if_its_deal_would_pass(tmp_path):
    points = "Issue,Option,P,Q,R\nPlan,X,9,9,0\n,Y,0,0,9\nNo deal,,5,5,5"
    vote = load(write(tmp_path, {"points.csv": points, "_info.yaml": "quorum: 2"}))
    scored = read(vote, "Table,Plan,Passed? / 1,X,Yes / 2,Y,No / 3,X,No")
    assert (named_rows(scored), [each.passes for each in scored.scores]) == ([4], [True, False])


def test_rows_with_a_role_and_no_group_stay_apart_and_say_so(job):
    scored = read(job, "Name,Role,@ / Ann,Candidate,$A / Ann,Employer,$B")
    assert [each.players for each in scored.scores] == [["Ann", ""], ["", "Ann"]]
    assert "no group" in scored.notes[-1]


@pytest.mark.parametrize(
    ("table", "rows", "kept"),
    [
        ("Pair,@ / 1,$A / 2,$B / Marked by the tutor,,", [4], 2),
        ("Pair,@ / 1,$A / 2,$B / 3,, / 2031,,", [5], 3),
        ("Pair,@ / Morning,, / 1,$A / Week 2,, / 2,$B", [2, 4], 2),
        ("Team,@ / Lions,$A / Owls,$B /  / Checked,,", [5], 2),
        ("Team,@,Points / Lions,$A,10 / Owls,$B,40 / Class average,,,25", [4], 2),
        ("Team,@ / Lions,$A / Owls,$B / Two teams were away on a trip,,", [4], 2),
        ("Pair,Candidate,@ / 1,Ann,$A / 2,,,", [3], 1),
        ("Pair,@,Points / 1,$A,10 / 2,$B,40 / ,,,50", [4], 2),
        ("Pair,@ / Example,$A / 1,$A / 2,$B", [2], 2),
        ("Pair,Candidate,@ / 1,Ann,$A / 2,Bo,$B / Teacher's pick,,$A", [4], 2),
        ("Pair,@ / 1,$A / 2,$B /  / Popular,$A", [5], 2),
        ("Pair,Deal?,@ / 1,Yes,$A / 2,Yes,, / 3,Nearly,$B", [3, 4], 1),
        ("Team,@ / Tuesday lab,, / Lions,$A / Owls,$B", [2], 2),
        ("Team,@ / A,$A / B,$B / Latecomers,,", [4], 2),
        ("Pair,Did you get the job?,@ / 1,Yes,$A / 2,No,$B", [3], 1),
        ("Pair,Hired,@ / 1,Yes,$A / 2,No,, / 3,No,$B", [4], 2),
        ("At,Crew,@ / 9:01,1,$A / 9:02,1,$B / 9:03,2,$B / 9:04,3,$B", [3], 2),
        ("Pair,Success,@ / 1,Yes,$A / 2,No,$B", [3], 1),
        ("Pair,@,Notes / 1,$A, / 2,$B,No deal", [3], 1),
        ("Pair,@ / 1,$A / 2,$A / 1,$B", [4], 1),
        ("Desk,Part,@ / 1,Candidate,$A / 1,Employer,, / 2,Candidate,$B / 2,Employer,$B", [3], 1),
        ("Pair,Role,@ / 1,Candidate,$A / 1,Employer,$A / 2,Canddate,$B", [4], 1),
        ("Pair,Role,@ / 1,Candidate,$A / 1,Employer,$A / ,Candidate,$B", [4], 1),
        ("Para,Czy się udało?,@ / 1,Tak,$A / 2,Nie,$B", [3], 1),
        ("Pair,Outcome,@ / 1,Deal,$A / 2,Walked,$B", [3], 1),
        ("Pair,Deal reached,@ / 1,x,$A / 2,,$B", [3], 1),
        ("Pair,Deal (1=yes 2=no),@ / 1,1,$A / 2,2,$B", [3], 1),
        ("Pair,@ / 1,$A / 2,$B / 3,$B / 2 (corrected),$A", [5], 2),
        ("At,Email,@ / 9:01,a,$A / 9:02,b,$B / 9:03,c,$B / 9:09,b,$A", [5], 2),
        ("Team,@,Sum / Owls,$A,50 / Bats,$B,60 / Cats,$B,60 / Keskiarvo,,,56.7", [5], 3),
        ("Pair,@ / 1,$A / 2,$B / Mode,$B", [4], 2),
        ("Pair,@,Notes / 1,$A, / 2,,,absent", [3], 1),
        ("Name,Role,@ / a,Candidate,$A / b,Employer,$A / c,Candidate,$B / d,Employer,$B", [1], 0),
        ("Name,@ / a,$A / b,$A / c,$B / d,$B / e,50k,August / f,50k,August", [1], 0),
        ("Pair,@ / 1,$A / 2,70k,June / 3,$B", [3], 2),
    ],
)
def test_an_unclear_row_is_named_and_holds_up_no_other(job, table, rows, kept):
    scored = read(job, table)
    assert (named_rows(scored), len(scored.scores)) == (rows, kept)


def test_the_user_settles_what_is_unclear(job):
    table = "Pair,Their salary,Last salary,When,Shook on it,Success / 1,60k,50k,June,y,no / 1,60k,60k,August,n,no"
    assert "--column" in read(job, table).problems[0].message
    assert "could be in column B" in read(job, table, **{"Start date": "When"}).problems[0].message
    chosen = {"salary": "Last", "Start date": "D", "group": "none"}
    assert deals(read(job, table, **chosen, deal="none")) == [A, B]
    assert deals(read(job, table, **chosen, deal="Shook on it")) == [A, None]
    assert "No one column is headed 'Handshake'" in read(job, table, **chosen, deal="Handshake").problems[0].message


def test_qualtrics_s_choice_codes_are_not_taken_for_values(tmp_path):
    days = load(write(tmp_path, {"points.csv": "Issue,Option,P,Q\nDays,0,0,2\n,1,1,1\n,2,2,0\nNo deal,,0,0"}))
    scored = read(days, "StartDate,Finished,Q1 / Start Date,Finished,Days / 2031-03-04 09:58:01,1,2")
    assert "numeric values" in scored.problems[0].message


def test_a_hidden_row_is_named(job):
    workbook = openpyxl.load_workbook(io.BytesIO(xlsx([["Pair", "Salary", "Start date"], [1, *A], [2, *B]])))
    workbook.active.row_dimensions[3].hidden = True
    workbook.save(saved := io.BytesIO())
    scored = score_table(job, saved.getvalue(), "a.xlsx")
    assert (named_rows(scored), deals(scored)) == ([3], [A])


def test_games_from_the_play_page_come_with_their_headings_and_names_in_any_case(job):
    headings = "Scenario,Candidate,Employer,Opponent,Ending,Step,@"
    games = ["Job,Ann,Computer (soft),soft,player accepted,3,$A", "Job,Computer (soft), ANN,soft,time ran out,9,,"]
    scored = read(job, " /  / ".join(f"{headings} / {game}" for game in games))
    assert [(each.labels["player"], each.n_results) for each in summarise(scored.scores, "player")] == [
        ("Ann", 2),
        ("Computer (soft)", 2),
    ]


@pytest.mark.parametrize(("cells", "content"), [("yes,no", "vote"), ("For,Against", "vote"), ("10,40", "points")])
def test_votes_and_points_under_a_party_s_name_are_not_players(job, cells, content):
    (found,) = read(job, f"Candidate,Employer,@ / {cells},$A").scores
    assert (found.players, list(found.labels)) == (["", ""], [f"Candidate ({content})", f"Employer ({content})"])


@pytest.mark.parametrize("seats", ["", "seats: 2", "seats: [[Agency], [Bakery, Garage]]"])
def test_profiles_from_a_pool_are_scored_between_those_that_met(tmp_path, seats):
    pool = load(write(tmp_path, {"points.csv": POOL, "_info.yaml": seats or None}))
    scored = read(pool, "Agency,Bakery,Garage,Fee / Ann,Bo,,High / Cy,,Di,Low")
    assert [(each.analysis.parties, each.utilities) for each in scored.scores] == [
        (("Agency", "Bakery"), [9, 1]),
        (("Agency", "Garage"), [0, 5]),
    ]
    assert deals(read(pool, "Agency,Bakery,Garage,Fee / Ann,Bo,-,High / Cy,-,Di,")) == [("High",), None]
    assert named_rows(read(pool, "Pair,Fee / 1,Low")) == ([2] if seats else [])


@pytest.mark.parametrize(("heading", "cell"), [("", ""), (",Seconds", ",")])
def test_a_pool_s_row_needs_only_the_clocks_of_those_that_met(tmp_path, heading, cell):
    pool = load(write(tmp_path, {"points.csv": POOL, "_info.yaml": "seats: 2"}))
    agency, bakery, garage = pool.parties
    agency = replace(agency, discounts=(Discount("exponential", 0.5, "step"),))
    garage = replace(garage, discounts=(Discount("exponential", 0.9, "time"),))
    pool = replace(pool, parties=(agency, bakery, garage))
    scored = read(pool, f"Agency,Bakery,Garage,Fee,Step{heading} / Ann,Bo,,High,1{cell} / Cy,,Di,High,1{cell}")
    assert [each.discounted_utilities for each in scored.scores] == [[4.5, 1], None]


def test_a_player_is_one_however_the_name_was_pasted(job_folder, tmp_path):
    table = "Candidate,Employer,Salary,Start date\nZoe\u0308\u200f,Bo,50k,June\nZoë,Cy,60k,June\n"
    done = run("rank", job_folder, write(tmp_path, {"deals.csv": table}) / "deals.csv", "--format", "json")
    assert {row["player"]: row["n_results"] for row in json.loads(done.stdout)} == {"Zoë": 2, "Bo": 1, "Cy": 1}


def test_a_row_that_holds_an_issue_s_name_is_no_heading(tmp_path):
    fee = load(write(tmp_path / "Fee", {"points.csv": POOL}))
    assert deals(read(fee, "Scenario,Fee / Fee,Low / Fee,")) == [("Low",), None]
    assert deals(read(fee, "Pair,Hardest,Fee / 1,Fee,Low / 2,Fee,High")) == [("Low",), ("High",)]


def test_our_own_csv_gives_itself_again(job):
    candidate, employer = job.parties
    hurried = replace(candidate, discounts=(Discount("exponential", 0.5, "relative_time"),))
    scenario = replace(job, parties=(hurried, employer))
    analysis = read(scenario, "@ / $A").scores[0].analysis
    labels = {"Candidate": "x", "Employer": "y", "status": "agreed", "at_fault": "", "welfare": "high"}
    crash = labels | {"status": "failed", "at_fault": "y"}
    results = [Result(A, labels, Moment(relative_time=0.5))] * 2
    results.append(Result(None, crash, Moment(relative_time=1.0), failure=Failure(1)))
    first = printed(score_results(analysis, results), "csv")
    headings = next(csv.reader(io.StringIO(first)))
    assert len(headings) == len(set(headings))

    again = score_table(scenario, first.encode(), "scores.csv").scores
    assert list(csv.reader(io.StringIO(printed(again, "csv")))) == list(csv.reader(io.StringIO(first)))
    assert [each.result.failure for each in again] == [None, None, Failure(1)]


def test_the_command_says_what_it_read(job_folder, tmp_path):
    write(tmp_path, {"form.csv": "Pair,Pay,Our start date,Deal?\n1,50k,June,yes\n2,50k,June,no\n"})
    done = run("score", job_folder, tmp_path / "form.csv", "--column", "Salary=Pay", "--format", "json")
    assert [row["agreed"] for row in json.loads(done.stdout)] == [True, False]
    for words in ("Read 2 negotiations", "No deal: row 3", "issue 'Salary' from 'Pay'", "score: 'Pair'"):
        assert words in done.stderr
    assert run("score", job_folder, tmp_path / "form.csv", "--column", "Wage=Pay").exit_code == 2


@pytest.mark.parametrize("option", ["17:00", "5:00 PM"])
@pytest.mark.parametrize("code", ["hh:mm", "h:mm AM/PM"])
def test_a_workbook_s_time_finds_its_option_on_either_clock(tmp_path, option, code):
    shift = load(write(tmp_path / "Shift", {"points.csv": f"Issue,Option,A,B\nEnd,{option},1,0\n,Late,0,1\n"}))
    workbook = xlsx([["Pair", "End"], [1, datetime.time(17)]], formats={"B2": code})
    assert deals(score_table(shift, workbook, "results.xlsx")) == [(option,)]

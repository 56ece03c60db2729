"""A visitor's way through the site, in Chromium: starting, friends, and looking back."""

import re

import pytest
from playwright.sync_api import expect

from tests import serving
from tests.browsing import DESKTOP, PHONE, follow, offers, press, sign_up, staged
from tests.gestures import Keys, Person, Taps
from tests.support import rummy_json

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"


def person_at(page, server, way):
    """Whoever is at a table in this page."""
    page.wait_for_url("**/#/table/*")
    visitor = serving.Visitor(server)
    visitor.http.cookies = {each["name"]: each["value"] for each in page.context.cookies()}
    return Person(way(page), visitor, f"tables/{page.url.rpartition('/')[2]}")


def see_the_progress_and_answer_a_drill(page):
    follow(page, "Rummy")
    follow(page, "Progress")
    expect(page.get_by_text("Where the points go")).to_be_visible()
    follow(page, "Drill")
    page.locator(".study .panel button").first.click()
    expect(page.get_by_role("heading", name=re.compile("Right|Missed"))).to_be_visible()


def play_to_the_end(*people):
    while (scene := people[0].visitor.get(people[0].table))["stage"] != "over":
        for person in people:
            if person.visitor.get(person.table)["seat"] in scene["awaited"][:1]:
                person.answer()


def set_rule(page, label, value):
    page.get_by_text("House rules").click()
    page.get_by_label(label, exact=True).fill(str(value))


def test_one_tap_starts_gin_and_a_guest_who_makes_a_player_gets_their_name(open_page, server):
    page = open_page(PHONE)
    page.route("**/phrase", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Play gin").tap()
    expect(page.locator(".own .card")).to_have_count(10)
    expect(page.locator(".player").first).to_contain_text("Guest")
    press(page, "Help")
    expect(page.locator(".primer .card").first).to_be_visible()
    page.goto(f"{server.url}/#/account")
    press(page, "I am new")
    page.get_by_label("Username").fill("Ann")
    page.get_by_label("PIN or password").fill("2468")
    page.get_by_label("The same again").fill("2469")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The two PINs differ")).to_be_visible()
    sign_up(page, "Ann")
    game = page.get_by_role("link", name="Your turn")
    expect(game).to_be_in_viewport()
    expect(page).to_have_title("(1) Your turn · Rummy")
    game.click()
    expect(page.locator(".player").first).to_contain_text("Ann")


def test_a_guest_finishes_a_game_and_looks_back_on_it(open_page, server):
    page = open_page(DESKTOP, f"{server.url}/#/new/gin", reduced_motion="reduce")
    page.get_by_role("combobox", name="Opponent").select_option("Expert")
    set_rule(page, "Target", 20)
    press(page, "Start the game")
    guest = person_at(page, server, Keys)
    guest.scene_on_show()
    page.keyboard.press("H")
    expect(page.locator(".remark")).to_contain_text("Hint from expert")
    page.keyboard.press("Escape")
    play_to_the_end(guest)
    receipt = page.locator(".receipt").inner_text()
    with page.expect_download() as download:
        follow(page, "Download log")
    assert rummy_json("audit", download.value.path(), "--bots", "--expect", receipt)[0]["ok"]
    follow(page, "Audit")
    expect(page.locator(".tag.passed")).to_have_count(5)
    expect(page.get_by_text("Guest took 1 hint.")).to_be_visible()
    page.go_back()
    follow(page, "Review")
    expect(page.get_by_role("row", name="Guest").locator("td").last).to_have_text("1")
    follow(page, "Replay")
    press(page, "Next")
    expect(page.locator(".steps")).to_contain_text(re.compile("coach|Mistake"))
    page.get_by_label("View").select_option("As Guest")
    expect(page.locator(".backs")).to_be_visible()
    page.goto(re.sub(r"/1/\d+$", "/99", page.url))
    expect(page.get_by_text("no such hand")).to_be_visible()
    expect(page.get_by_label("Username")).to_have_count(0)


def test_from_a_review_of_every_mistake_to_a_retry_and_a_drill(open_page, ann):
    table = staged(ann, "gin", "hard", plays=lambda at: at.moves(1)[0], until=lambda at: False)
    mistakes = ann.get(f"{table}/review")["figures"][0]["mistakes"]
    page = open_page(PHONE, table.replace("tables", "review"), ann)
    expect(page.locator(".chart polyline")).to_be_visible()
    assert mistakes > 8
    expect(page.locator(".positions > li:has(.hand .card)")).to_have_count(mistakes)
    follow(page, "Analyse")
    expect(page.locator(".card-map tbody td")).to_have_count(52)
    expect(page.get_by_text("95% interval")).to_be_visible()
    press(page, "Retry from here")
    expect(page.get_by_role("heading", name="Gin, practice")).to_be_visible()
    see_the_progress_and_answer_a_drill(page)


def test_another_game_has_its_analysis_its_progress_and_its_drill(open_page, ann):
    rules = {"target": 30}
    table = staged(
        ann, "basic", "hard", plays=lambda at: at.moves(1)[-1], until=lambda at: False, rules=rules
    )
    page = open_page(PHONE, table.replace("tables", "review"), ann)
    follow(page, "Analyse")
    expect(page.get_by_role("heading", name="Best: ")).to_be_visible()
    expect(page.get_by_text("The review's verdict")).to_be_visible()
    expect(page.get_by_text("Won by going out")).to_be_visible()
    see_the_progress_and_answer_a_drill(page)
    ann.get("progress?game=gin.toml", 404)


@pytest.mark.own_process
def test_two_friends_play_through_a_restart_and_on_to_a_rematch(open_page, server):
    host = open_page(DESKTOP, reduced_motion="reduce")
    follow(host, "Invite a friend")
    host.get_by_text("Variants").click()
    host.get_by_role("checkbox", name="Oklahoma").click()
    expect(host.get_by_text("Variants: oklahoma")).to_be_visible()
    set_rule(host, "Target", 1)
    host.get_by_label("Hand size").fill("7")
    press(host, "Start the game")
    with host.expect_response("**/phrase"):
        sign_up(host, MARKUP)
    link, table = host.get_by_label("Invite link").input_value(), host.url
    host.goto("about:blank")

    friend = open_page(PHONE, reduced_motion="reduce")
    expect(friend.get_by_role("button", name="I have a code")).to_be_in_viewport()
    press(friend, "I have a code")
    friend.get_by_role("dialog").get_by_label("Invite code").fill(f"{link}/")
    friend.keyboard.press("Enter")
    expect(friend.get_by_text(f"{MARKUP} invites you to Gin (oklahoma)")).to_be_visible()
    sign_up(friend, "Bob")
    expect(friend.locator(".own .card")).to_have_count(7)
    host.goto(table)
    people = person_at(host, server, Keys), person_at(friend, server, Taps)
    expect(host.locator(".own .card")).to_have_count(7)
    server.kill()
    for page in (host, friend):
        expect(page.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    for page in (host, friend):
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    play_to_the_end(*people)
    expect(friend.locator("img")).to_have_count(0)
    follow(host, "Audit")
    expect(host.locator(".checks li").last).to_contain_text("passed This browser")
    host.go_back()

    press(host, "Rematch")
    press(friend, "No, thanks")
    expect(host.get_by_role("heading", name="Bob declined the rematch")).to_be_visible()
    host.go_back()
    press(friend, "Rematch")
    expect(host.get_by_text("Bob wants a rematch")).to_be_visible()
    expect(host).to_have_title(re.compile("^Rematch"))
    press(host, "Join the rematch")
    expect(friend.locator(".own .card")).to_have_count(7)
    assert host.url == friend.url
    press(friend, "Menu")
    press(friend, "Resign")
    friend.locator("dialog .final").click()
    expect(host.locator(".verdict")).to_contain_text("You won the gameBob resigned.")
    follow(friend, "Audit")
    expect(friend.locator(".checks li").last).to_contain_text("passed This browser")
    assert [game["resigned"] for game in rummy_json("games")] == [2, None]

    returning = open_page(PHONE, link)
    expect(returning.get_by_text("Every seat at that table is taken")).to_be_visible()
    returning.get_by_label("Username").fill("Bob")
    returning.get_by_label("PIN or password").fill("2468")
    returning.keyboard.press("Enter")
    expect(returning).to_have_url(table)


def test_a_guest_leaves_and_the_host_gives_the_seats_to_bots(open_page, server, ann):
    table, bob = ann.host(None, None, game="basic"), serving.Visitor(server, "Bob")
    host, guest = (
        open_page(DESKTOP, table, ann),
        open_page(PHONE, f"join/{ann.get(table)['invite']}", bob),
    )
    press(guest, "Take a seat")
    expect(host.locator(".seats")).to_contain_text("Bob")
    press(guest, "Leave my seat")
    expect(guest.get_by_text("Choose a game")).to_be_visible()
    for free in (2, 1):
        expect(host.get_by_role("button", name="Give to a bot")).to_have_count(free)
        press(host, "Give to a bot")
        press(host, "Hard")
    expect(host.locator(".player bdi")).to_have_text(["Ann", "hard I", "hard II"])


def test_the_form_explains_itself(open_page, server):
    page = open_page(PHONE, f"{server.url}/#/new/gin")
    page.get_by_role("radio", name="3").click()
    expect(page.get_by_label("Seat 3")).to_be_visible()
    expect(page.get_by_text("Variants: ")).to_be_visible()
    page.get_by_role("radio", name="2", exact=True).click()
    page.get_by_text("Variants", exact=True).click()
    straight, oklahoma = (page.get_by_role("checkbox", name=n) for n in ("Straight", "Oklahoma"))
    assert straight.bounding_box()["width"] > 20
    straight.click()
    page.get_by_text("Variants: straight").wait_for()
    set_rule(page, "Knock limit", 5)
    expect(page.get_by_text("Straight is overridden: knock-limit is 5, not 0.")).to_be_in_viewport()
    page.get_by_label("Gin bonus", exact=True).fill("")
    oklahoma.click()
    expect(page.get_by_text("contradicts")).to_be_in_viewport()
    straight.click()
    page.get_by_text("Variants", exact=True).wait_for()
    oklahoma.click()
    expect(page.get_by_text("deciding nothing now: Knock limit")).to_be_in_viewport()
    page.get_by_text("House rules").click()
    press(page, "Start the game")
    expect(page.get_by_label("Gin bonus", exact=True)).to_be_focused()
    expect(page.get_by_label("Gin bonus", exact=True)).to_have_value("")
    page.goto(f"{server.url}/#/new/canasta")
    expect(page.get_by_label("Seat 3, your partner")).to_be_visible()


def test_a_host_makes_a_game_and_a_guest_reads_it_and_sits_down(open_page, server):
    host = open_page(DESKTOP, f"{server.url}/#/new/basic", reduced_motion="reduce")
    for fold in ("House rules", "Wild cards", "Melds"):
        host.locator("summary", has_text=fold).click()
    expect(host.get_by_label("Most wilds")).to_be_hidden()
    host.get_by_label("Twos are wild.").check()
    host.get_by_label("Most wilds").fill("1")
    expect(host.locator(".primer")).to_contain_text(re.compile("twos are wild", re.IGNORECASE))
    host.get_by_label("There are no sets.").check()
    host.get_by_label("There are no runs.").check()
    expect(host.get_by_role("group", name="Runs", exact=True)).to_contain_text("nobody could meld")
    press(host, "Reset Runs")
    press(host, "Keep as my game")
    host.get_by_label("Name").fill("Zoë's Runs")
    host.get_by_label("Summary").fill(MARKUP)
    press(host, "Keep it")
    with host.expect_download() as download:
        follow(host, "Download")
    assert download.value.suggested_filename == "zoes-runs.toml"
    text = download.value.path().read_text()
    press(host, "Delete")
    press(host, "Delete it")

    def upload(text):
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
        host.locator("[type=file]").set_input_files(file)

    upload(text.replace("most-wilds", "most-wolds"))
    expect(host.get_by_text(re.compile(r"In mine.toml, line \d: unknown option"))).to_be_visible()
    upload(text)
    host.get_by_role("combobox", name="Opponent").select_option("A friend")
    press(host, "Start the game")
    sign_up(host, "Zoë")

    guest = open_page(PHONE, host.get_by_label("Invite link").input_value())
    expect(guest.get_by_text(MARKUP)).to_be_visible()
    expect(guest.locator(".differences li")).to_have_text(
        ["There are no sets.", "Twos are wild.", "A meld may hold at most 1 wild card."]
    )
    guest.get_by_text("All the rules").click()
    with guest.expect_download() as download:
        follow(guest, "Download zoes-runs.toml")
    assert download.value.path().read_text() == text
    sign_up(guest, "Bob")
    people = [person_at(page, server, Taps if page is guest else Keys) for page in (host, guest)]
    expect(guest.locator(".own .card")).to_have_count(10)
    before = people[0].visitor.get(people[0].table)
    people[before["awaited"][0] - 1].answer()
    assert people[0].visitor.get(people[0].table)["seq"] > before["seq"]


def test_a_pin_is_changed_and_a_move_is_taken_back(open_page, server, ann):
    table = staged(ann, "gin", "normal", until=offers("discard"))
    page = open_page(PHONE, table, ann)
    press(page, "Menu")
    press(page, "Take back")
    press(page, "Take it back")
    expect(page.get_by_role("heading", name="Gin, practice")).to_be_visible()
    page.goto(f"{server.url}/#/account")
    for label, pin in (("Present PIN", "1234"), ("New PIN", "9876"), ("The same again", "9876")):
        page.get_by_label(label).fill(pin)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your PIN is changed")).to_be_visible()
    serving.Visitor(server).post("login", username="Ann", password="9876")

from games.matchit import analysis
from tests.games.matchit.positions import action, play, position


def observed(hand, *moves, refused=()):
    """Seat 0 makes the moves on a blue 4. Seat 1 then wins with its only card, a tiger."""
    opening = position("blue-4", f"{hand} yellow-9 yellow-10", "skip-1")
    log = [(0, action(text), 0) for text in refused]
    last = play(opening, *moves, "skip-1", log=log)
    return analysis.outcomes(last, opening, log)[0].observations


def chances(*arguments):
    return [
        (each["card"], each["made"], each["forced"]) for each in observed(*arguments)["chances"]
    ]


def test_a_quantity_match_counts_when_it_was_the_only_legal_ordinary_card():
    assert observed("red-4 reverse-1", "red-4")["chances"] == [
        {
            "card": "red-4",
            "quantity": 4,
            "on": "blue-4",
            "on_quantity": 4,
            "helped": False,
            "made": True,
            "forced": True,
            "guessed": False,
        }
    ]


def test_a_lay_says_nothing_when_the_colour_could_be_followed():
    assert chances("red-4 blue-1", "red-4") == chances("red-4 blue-1", "blue-1") == []


def test_drawing_with_a_quantity_match_in_hand_counts_once_a_turn():
    assert chances("red-4", "draw", "draw", "red-4") == [("red-4", False, True)]
    assert chances("red-4 blue-1", "draw", "blue-1") == [("red-4", False, False)]
    assert chances("red-5", "draw", "draw", "pass") == []


def test_a_refused_card_is_kept_once_a_turn_with_both_quantities():
    refused = observed("red-5 red-4", "red-4", refused=["red-5", "red-5", "red-4 yellow-9"])[
        "refused"
    ]
    rows = [(each["quantity"], each["on_quantity"], each["among_several"]) for each in refused]
    assert rows == [(5, 4, False), (9, 4, True)]


def test_a_match_after_a_hint_is_marked_as_helped():
    observations = observed("red-4", "hint", "hint", "red-4")
    assert (observations["hints"], observations["chances"][0]["helped"]) == (1, True)


def test_a_match_with_a_helper_beside_is_marked_as_helped():
    opening, log = position("blue-9", "blue-4", "red-4 red-1 red-2", "red-7 red-8"), []
    last = play(opening, "blue-4", "help_on", "red-4", log=log)
    [chance] = analysis.outcomes(last, opening, log)[1].observations["chances"]
    assert chance["helped"]


def test_a_match_found_by_trying_other_cards_first_is_marked_as_guessed():
    assert observed("red-5 red-4", "red-4", refused=["red-5"])["chances"][0]["guessed"]


def test_a_mix_up_is_counted_among_the_turns_where_it_was_possible():
    hand = "red-5 green-5 blue-3 red-4"
    mixed = observed(hand, "red-4", refused=["red-5", "green-5"])["mix_ups"]
    assert mixed == {"4-5": [1, 1], "4-9": [0, 1], "4-10": [0, 1]}
    assert observed(hand, "hint", "red-4")["mix_ups"] == {}

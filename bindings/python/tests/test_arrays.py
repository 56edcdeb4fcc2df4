import numpy as np
import pytest
from morris_engine import (
    Game,
    Position,
    Rules,
    action_masks,
    evaluate_many,
    from_arrays,
    random_games,
    random_positions,
    to_arrays,
)


def test_batch_calls_equal_the_single_ones() -> None:
    positions = random_positions(500, "lasker", seed=1)
    assert np.array_equal(to_arrays(iter(positions)), [p.to_array() for p in positions])
    assert np.array_equal(action_masks(positions), [p.action_mask() for p in positions])
    assert evaluate_many(positions).tolist() == [p.evaluate() for p in positions]
    assert (to_arrays([]).shape, action_masks([]).shape) == ((0, 9, 24), (0, 72))


def test_arrays_are_read_back_in_any_memory_layout() -> None:
    positions = random_positions(500, "twelve")
    arrays = to_arrays(positions)
    for layout in [arrays, np.asfortranarray(arrays)]:
        read = from_arrays(layout, "twelve")
        assert [p.legal_moves() for p in read] == [p.legal_moves() for p in positions]


def test_bad_batches_name_their_cause() -> None:
    arrays = to_arrays([Position(), Position()])
    with pytest.raises(TypeError, match="uint8"):
        from_arrays(arrays.astype(float))
    with pytest.raises(ValueError, match="shape"):
        from_arrays(arrays.transpose(0, 2, 1))
    arrays[1, 0, 0] = 1
    with pytest.raises(ValueError, match="array 1: White has 10 men"):
        from_arrays(arrays)
    with pytest.raises(TypeError, match="item 1 is str"):
        to_arrays([Position(), "d6"])  # type: ignore[list-item]
    with pytest.raises(MemoryError):
        random_positions(2**62)


def test_a_row_of_the_symmetries_gives_the_array_of_the_image() -> None:
    position = random_positions(12)[-1]
    for row, image in zip(Rules().symmetries(), position.symmetric_images(), strict=True):
        assert np.array_equal(position.to_array()[..., row], image.to_array())
        assert np.array_equal(
            position.action_mask().reshape(3, -1)[..., row].ravel(), image.action_mask()
        )


def test_masks_lead_through_a_whole_game() -> None:
    random = np.random.default_rng(0)
    game = Game("nine double-capture=on")
    while game.outcome is None:
        turn, actions = game.turn(), []
        while turn.move is None:
            assert np.flatnonzero(turn.action_mask()).tolist() == turn.legal_actions()
            actions.append(random.choice(turn.legal_actions()))
            turn.apply(actions[-1])
        assert game.rules.actions_of(turn.move) == actions
        game.play(turn.move)


def test_random_games_are_seeded_and_finished() -> None:
    games = random_games(20, seed=5)
    assert games == random_games(20, seed=5) != random_games(20, seed=6)
    assert all(game.outcome for game in games)
    assert random_positions(10, seed=5) == games[0].positions[:10]

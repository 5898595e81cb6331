import numpy as np

from evalkit.course._kinds import Function, Share

EXERCISES = {
    "6.1": Share(
        right=(57 / 60 + 31 / 34 + 1 / 6) / 3,
        why="With one label a case, macro recall is also called balanced accuracy.",
        mistakes=[
            (
                89 / 100,
                "That is the weighted or micro average. Give each class an equal say.",
            ),
            (
                (57 / 63 + 31 / 36 + 1 / 1) / 3,
                "That is macro precision. Recall divides by the size of the class.",
            ),
            (
                (114 / 123 + 62 / 70 + 2 / 7) / 3,
                "That is macro F1. Work out each class's recall first.",
            ),
        ],
        hint=(
            "Divide each class's TP by its size, and take the plain mean of the three."
        ),
    ),
    "6.2": Share(
        right=4 / 200,
        why="That looks excellent, and its exact match and F1 are both 0.",
        mistakes=[
            (
                196 / 200,
                "That is the share of the cells that are right. A loss counts the "
                "wrong ones.",
            ),
            (
                1,
                "Every photo is wrong somewhere, but Hamming loss counts cells, not "
                "rows.",
            ),
            (
                4,
                "That is the number of wrong cells in a row. What share of the row is "
                "it?",
            ),
        ],
        hint="How many of one photo's 200 yes-or-no answers does the model get wrong?",
    ),
    "6.3": Function(
        trials=[
            (
                np.array([[1, 0, 1], [0, 0, 1], [1, 1, 0], [0, 1, 1], [0, 0, 0]], bool),
                np.array([[1, 0, 1], [0, 1, 1], [0, 0, 1], [0, 1, 1], [0, 1, 0]], bool),
            ),
            (
                np.array([[0, 255], [9, 7], [3, 3]]),
                np.array([[0, 254], [9, 7], [4, 4]]),
            ),
        ],
        right=lambda t, p: np.mean((t == p).all(axis=1)),
        why="On the cleaned digits it would be 0: some pixel is always off.",
        mistakes=[
            (
                lambda t, p: np.mean(t == p),
                "That is the share of right cells. A row counts only if all of it is "
                "right.",
            ),
            (
                lambda t, p: np.mean((t == p).all(axis=0)),
                "You looked for perfect columns. A case is a row: check `axis`.",
            ),
            (
                lambda t, p: np.mean((t == p).any(axis=1)),
                "Yours accepts a row with any right cell. It needs all of them.",
            ),
            (
                lambda t, p: np.sum((t == p).all(axis=1)),
                "That is the number of perfect rows. What share is it?",
            ),
        ],
        hint=(
            "Compare the tables, ask of each row whether all of it matches, and "
            "average."
        ),
    ),
}

from evalkit import metrics
from evalkit.counts import Counts
from evalkit.course._kinds import Function, Number, Share

EXERCISES = {
    "3.1": Share(
        right=44 / 80,
        why="The filter is precise, but nearly half of the spam gets through.",
        mistakes=[
            (44 / 50, "That is precision: you divided by the flagged cases."),
            (
                50 / 80,
                "Not all of the flagged emails are spam. Count only the true positives.",
            ),
            ((44 + 914) / 1000, "That is accuracy. Recall looks at the spam alone."),
            (36 / 80, "That is the share of the spam that is missed."),
        ],
        hint="Of all the spam, what share did the filter catch?",
    ),
    "3.2": Function(
        trials=[
            (Counts(tp=85, fp=9, fn=5, tn=1),),
            (Counts(tp=7, fp=3, fn=11, tn=29),),
            (Counts(tp=0, fp=0, fn=4, tn=6),),
        ],
        right=metrics.f1,
        why="The count form needs no precision, so it works when nothing is flagged.",
        mistakes=[
            (
                lambda c: (metrics.precision(c) + metrics.recall(c)) / 2,
                "That is the plain mean of precision and recall, not the harmonic one.",
            ),
            (
                lambda c: metrics.f1(c) + 0 * metrics.precision(c),
                "Nearly: it fails when nothing is flagged, as precision is then 0 / 0. Use the count form.",
            ),
            (
                lambda c: c.tp / (c.tp + c.fn + c.fp),
                "A factor is missing: TP counts twice, above and below the line.",
            ),
        ],
        hint="Use the form of F1 that has only TP, FN and FP in it.",
    ),
    "3.3": Share(
        right=(1 / 1 + 2 / 4 + 3 / 5) / 3,
        why="Each relevant page adds the precision at its own rank.",
        mistakes=[
            (
                (1 + 1 / 2 + 1 / 3 + 2 / 4 + 3 / 5 + 3 / 6) / 6,
                "You averaged over all six ranks. Stop only at the relevant pages.",
            ),
            (
                (1 / 1 + 2 / 4 + 3 / 5) / 6,
                "You divided by all the pages. How many precisions did you add up?",
            ),
            (
                3 / 6,
                "That is the precision of the whole list, which ignores the order.",
            ),
            (
                (1 / 1 + 1 / 4 + 1 / 5) / 3,
                "At each stop, count all the relevant pages so far, not only the new one.",
            ),
        ],
        hint="At each relevant page, divide the relevant pages so far by its rank.",
    ),
    # Thresholds of the lesson's detector. A test holds them to the lesson.
    "3.4": Number(
        right=-0.903,
        within=0.02,
        why="Precision there is only 0.68: the last fives are dear.",
        mistakes=[
            (
                -0.086,
                "That meets a precision of 0.9. Which metric is now the requirement?",
            ),
            (0.678, "That is the precision you would get. Give the threshold itself."),
            (
                0.9,
                "That is the required recall. Which score do you cut at to reach it?",
            ),
        ],
        hint="Use best_threshold: maximise one metric, `where` the other is high enough.",
    ),
}

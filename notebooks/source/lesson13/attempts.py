"""Right and wrong answers to lesson 13, with which the tests try its checks."""

import numpy as np
from sklearn import metrics as sk
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier


def by_speaker(t):
    X, cv = t[["x1", "x2"]].to_numpy(), LeaveOneGroupOut()
    model = KNeighborsClassifier(1)
    found = cross_val_predict(model, X, t.accent, groups=t.speaker, cv=cv)
    return sk.accuracy_score(t.accent, found)


def by_time(t):
    early, late = ((r[["x1", "x2"]], r.accent) for _, r in t.groupby(t.month > 6))
    return KNeighborsClassifier(1).fit(*early).score(*late)


# For each exercise: right answers, then each mistake under words of its diagnosis.
ANSWERS = {
    "13.1": ([21], {"last fit": 20, "each fold": 5, "Only the best": 24}),
    "13.2": ([65], {"also trains": 60, "every outer": 61, "one search": 13}),
    "13.3": ([0.4, "40%"], {"before": 0.67, "half": 0.86, "negatives only": 0.375}),
}

# For each part of the task: other right code, then wrong code under words of its reply.
ATTEMPTS = {
    "13.4a": (
        [
            """
my_splits = [
    (np.flatnonzero(customer % 3 != k), np.flatnonzero(customer % 3 == k))
    for k in range(3)
]
""",
            """
from sklearn.model_selection import StratifiedGroupKFold
my_splits = list(StratifiedGroupKFold(4).split(features, labels, customer))
""",
            """
from sklearn.model_selection import GroupShuffleSplit
my_splits = tuple(GroupShuffleSplit(5, random_state=0).split(features, groups=customer))
""",
        ],
        {
            "both sides": "my_splits = list(shuffled.split(features))",
            "customers are on": """
my_splits = list(GroupKFold(4).split(features, groups=records.index % 4))
""",
            "In one split": "my_splits = list(StratifiedKFold(5).split(features, labels))",
            "splitter": "my_splits = GroupKFold(4)",
        },
    ),
    "13.4b": (
        [
            """
my_search = GridSearchCV(
    steps, values, cv=GroupKFold(2), scoring=ek.scorer(ek.roc_auc)
).fit(features, labels, groups=customer)
""",
            """
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.pipeline import Pipeline
own = Pipeline([("scale", StandardScaler()), ("knn", KNeighborsClassifier())])
my_search = GridSearchCV(
    own, {"knn__n_neighbors": choices}, cv=StratifiedGroupKFold(2), scoring="roc_auc"
).fit(features.to_numpy(float), labels, groups=customer)
""",
            """
from sklearn.model_selection import GroupShuffleSplit, RandomizedSearchCV
from sklearn.preprocessing import MinMaxScaler
own = make_pipeline(MinMaxScaler(), KNeighborsClassifier())
my_search = RandomizedSearchCV(
    own, values, n_iter=7, cv=GroupShuffleSplit(2, random_state=0), scoring="roc_auc"
).fit(features, labels, groups=customer)
""",
        ],
        {
            "list of splits": """
my_search = GridSearchCV(steps, values, cv=my_splits, scoring="roc_auc")
my_search.fit(features, labels)
""",
            "pipeline": "my_search = leaky",
            "starts with a scaler": """
my_search = GridSearchCV(
    make_pipeline(KNeighborsClassifier()), values, cv=GroupKFold(2), scoring="roc_auc"
).fit(scaled, labels, groups=customer)
""",
            "compares accuracies": """
my_search = GridSearchCV(steps, values, cv=GroupKFold(2), scoring="accuracy")
my_search.fit(features, labels, groups=customer)
""",
            "it compares": """
my_search = GridSearchCV(steps, values, cv=GroupKFold(2), scoring={"a": "accuracy"}, refit="a")
my_search.fit(features, labels, groups=customer)
""",
            "scaling must be inside": """
own = make_pipeline("passthrough", KNeighborsClassifier())
my_search = GridSearchCV(own, values, cv=GroupKFold(2), scoring="roc_auc")
my_search.fit(features, labels, groups=customer)
""",
            "ignores the customers": """
my_search = GridSearchCV(steps, values, cv=3, scoring="roc_auc").fit(features, labels)
""",
            "keep each customer": """
my_search = GridSearchCV(steps, values, cv=shuffled, scoring="roc_auc").fit(
    features, labels
)
""",
        },
    ),
    "13.4c": (
        [
            "outer_aucs = np.round(outer_aucs, 3)",
            "outer_aucs = pd.Series(outer_aucs).round(2)",
            """
by_hand = GridSearchCV(steps, values, cv=GroupKFold(5), scoring="roc_auc")
outer_aucs = cross_val_score(
    by_hand, features, labels, cv=my_splits, params={"groups": customer}
)
""",
        ],
        {
            "best_score_": """
outer_aucs = [
    my_search.fit(features.iloc[a], labels[a], groups=customer[a]).best_score_
    for a, _ in my_splits
]
""",
            "only its best model": """
best = my_search.fit(features, labels, groups=customer).best_estimator_
outer_aucs = cross_val_score(best, features, labels, cv=my_splits, scoring="roc_auc")
""",
            "predicted labels": """
outer_aucs = [
    sk.roc_auc_score(
        labels[b], steps.fit(features.iloc[a], labels[a]).predict(features.iloc[b])
    )
    for a, b in my_splits
]
""",
            "each of your splits": "outer_aucs = np.mean(outer_aucs)",
            "Fit again": """
my_search.fit(features, labels, groups=customer)
outer_aucs = [my_search.score(features.iloc[b], labels[b]) for _, b in my_splits]
""",
        },
    ),
}

# For each homework question: another way to compute its answer.
SECOND_METHODS = {
    "13a": lambda t: np.mean(
        [r.speaker in set(t.speaker[t.fold != r.fold]) for r in t.itertuples()]
    ),
    "13b": by_speaker,
    "13c": by_time,
}

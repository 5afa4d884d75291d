"""Paper 000's continual service learning, on the ISCX VPN flows.

    python studies/continual.py ../shared/data/iscx [--seeds 10] [--network-seeds 5]

Each seed pairs and orders the 14 applications into seven tasks, and draws the random split. The
ordered split tests on the last fifth of each application's rows. The method was chosen on seeds
under 100. The paper's network needs the `train` extra.

With R[t, j] the accuracy on task j's test rows after learning task t, and T the last task:

    TSA[j] = R[T, j]                              task-specific accuracy
    TSF[j] = max(R[j..T-1, j]) - R[T, j]          task-specific forgetting; above 0 is a loss
    AA, AF = the means of TSA and of TSF          average accuracy and forgetting
    CF     = the largest TSF                      catastrophic forgetting
    BWT    = mean(R[T, j] - R[j, j]), j < T       backward transfer; below 0 is a loss
    FWT    = mean(R[j-1, j]) - 50, j > 0          forward transfer, over a coin's toss
"""

import argparse
from pathlib import Path

import lightgbm
import numpy as np
from scipy.special import stdtrit

from ranloom.models.memory import Memory
from ranloom.telemetry.flows import read_flows
from ranloom.upkeep.services.classifier import fit_classifier
from ranloom.upkeep.services.learner import Learner, evened

FIRST_SEED = 100
TRAINED_SHARE = 0.8
CHANCE_PERCENT = 50
URLLC = ("VOIP", "CHAT")
CLASSES = np.array(["eMBB", "URLLC"])
OURS, AT_ONCE = "ranloom", "ranloom's classifier, at once"


def read(folder):
    """Return the distinct flows in the files' order: values, applications and classes."""
    flows = read_flows(folder, "class1")
    apps = flows.labels.to_numpy().astype(str)
    whole = np.column_stack([flows.values, np.unique(apps, return_inverse=True)[1]])
    rows = np.sort(np.unique(whole, axis=0, return_index=True)[1])
    urllc = np.array([app.removeprefix("VPN-") in URLLC for app in apps[rows]])
    return flows.values[rows], apps[rows], CLASSES[urllc.astype(int)]


def make_tasks(apps, seed, ordered):
    """Return each task's training rows and test rows."""
    random = np.random.default_rng(seed)
    tasks = []
    for pair in random.permutation(np.unique(apps)).reshape(-1, 2):
        members = [np.flatnonzero(apps == app) for app in pair]
        members = members if ordered else map(random.permutation, members)
        parts = [np.split(rows, [int(TRAINED_SHARE * len(rows))]) for rows in members]
        tasks.append([np.concatenate(part) for part in zip(*parts, strict=True)])
    return tasks


# A method takes the tasks' (values, labels), and yields a function that labels rows after each.


def ours(tasks, seed):
    learner = Learner([])
    for values, labels in tasks:
        learner.learn(values, labels, seed)
        yield learner.classifier.predict


def at_once(tasks, seed):
    values, labels = map(np.concatenate, zip(*tasks, strict=True))
    weights = np.concatenate([evened(np.ones(len(own))) for _, own in tasks])
    yield fit_classifier(values, labels, weights, seed).predict


def replayed(tasks, seed):
    """Yield each task joined to a random 1,000 rows of each task before it."""
    memory = Memory(seed=seed)
    for number, (values, labels) in enumerate(tasks):
        task = {"values": values, "labels": labels}
        parts = [*(kept.arrays for kept in memory.tasks.values()), task]
        yield [np.concatenate([part[name] for part in parts]) for name in task]
        memory.remember(str(number), task)


def ours_on_random_rows(tasks, seed):
    for values, labels in replayed(tasks, seed):
        yield fit_classifier(values, labels, np.ones(len(labels)), seed).predict


def boost(values, labels, seed):
    settings = {"objective": "binary", "num_leaves": 63, "min_data_in_leaf": 10}
    settings |= {"feature_fraction": 0.4, "seed": seed, "num_threads": 1, "verbose": -1}
    trees = lightgbm.train(settings, lightgbm.Dataset(values, labels == CLASSES[1]), 150)
    return lambda values: CLASSES[(trees.predict(values) > 0.5).astype(int)]


def plain_replay(tasks, seed):
    for values, labels in replayed(tasks, seed):
        yield boost(values, labels, seed)


def plain_at_once(tasks, seed):
    yield boost(*map(np.concatenate, zip(*tasks, strict=True)), seed)


def network(tasks, seed, replay=True):
    """Train Table II's LSTM on from task to task. A flow is a sequence of one step."""
    import torch

    from ranloom.training.supervised import Schedule, fit

    torch.set_num_threads(1)
    torch.manual_seed(seed)
    first = np.arcsinh(tasks[0][0])
    lstm = torch.nn.LSTM(first.shape[1], 64, num_layers=2, batch_first=True)
    head = torch.nn.Sequential(torch.nn.Dropout(0.2), torch.nn.Linear(64, len(CLASSES)))

    def scaled(values):
        inputs = (np.arcsinh(values) - first.mean(axis=0)) / first.std(axis=0).clip(1)
        return torch.tensor(inputs[:, None], dtype=torch.float32)

    def scores(inputs):
        return head(lstm(inputs)[0][:, -1])

    def loss(inputs, codes):
        return torch.nn.functional.cross_entropy(scores(inputs), codes)

    schedule = Schedule(epochs=40, batch_size=256, learning_rate=0.02, patience=40, seed=seed)
    for values, labels in replayed(tasks, seed) if replay else tasks:
        examples = scaled(values), (labels == CLASSES[1]).astype(np.int64)
        fit(torch.nn.ModuleList([lstm, head]), loss, examples, schedule=schedule)
        yield lambda values: CLASSES[scores(scaled(values)).argmax(dim=1).numpy()]


def fine_tuning(tasks, seed):
    return network(tasks, seed, replay=False)


METHODS = {
    OURS: ours,
    "ranloom's classifier, random replay": ours_on_random_rows,
    "LightGBM, random replay": plain_replay,
    "The paper's LSTM, random replay": network,
    "The paper's LSTM, fine-tuned with no replay": fine_tuning,
    AT_ONCE: at_once,
    "LightGBM, at once": plain_at_once,
}


def accuracies(method, values, labels, tasks, seed):
    """Return R, in percent. Training at once has one row."""
    steps = method([(values[rows], labels[rows]) for rows, _ in tasks], seed)
    return 100 * np.array(
        [[np.mean(label(values[rows]) == labels[rows]) for _, rows in tasks] for label in steps]
    )


def metrics(accuracy):
    """Return the figures that the module's docstring defines."""
    last = accuracy[-1]
    figures = {"TSA": last, "AA": last.mean()}
    if len(accuracy) == 1:
        return figures
    forgetting = np.array([accuracy[j:-1, j].max() - last[j] for j in range(len(last) - 1)])
    return figures | {
        "TSF": forgetting,
        "AF": forgetting.mean(),
        "CF": forgetting.max(),
        "BWT": (last - accuracy.diagonal())[:-1].mean(),
        "FWT": accuracy.diagonal(1).mean() - CHANCE_PERCENT,
    }


def interval(values):
    half = stdtrit(len(values) - 1, 0.975) * np.std(values, ddof=1) / np.sqrt(len(values))
    return f"{np.mean(values):.2f} ± {half:.2f}"


def show(header, rows):
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    print("\n".join("| " + " | ".join(line) + " |" for line in lines), end="\n\n", flush=True)


def report(results):
    keys = ["AA", "AF", "CF", "BWT", "FWT"]
    rows = [
        [name, str(len(runs))]
        + [interval([run[key] for run in runs]) if key in runs[0] else "" for key in keys]
        for name, runs in results.items()
    ]
    show(["Method", "Seeds", *keys], rows)
    rows = [
        [
            name,
            *(
                " ".join(f"{v:.1f}" for v in np.mean([run[key] for run in runs], axis=0))
                if key in runs[0]
                else ""
                for key in ("TSA", "TSF")
            ),
        ]
        for name, runs in results.items()
    ]
    show(["Method", "TSA, task by task", "TSF, task by task"], rows)
    accuracy, forgetting = (np.array([run[key] for run in results[OURS]]) for key in ("AA", "AF"))
    print(
        f"{OURS}, AA less that at once:", interval(accuracy - [r["AA"] for r in results[AT_ONCE]])
    )
    print("By seed: AA", accuracy.round(1), "AF", forgetting.round(1), end="\n\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--network-seeds", type=int, default=5, help="0 leaves the network out")
    arguments = parser.parse_args()
    values, apps, labels = read(arguments.folder)
    for split in "random", "ordered":
        results = {}
        for name, method in METHODS.items():
            neural = method in (network, fine_tuning)
            count = arguments.network_seeds if neural else arguments.seeds
            for seed in range(FIRST_SEED, FIRST_SEED + count):
                tasks = make_tasks(apps, seed, ordered=split == "ordered")
                accuracy = accuracies(method, values, labels, tasks, seed)
                results.setdefault(name, []).append(metrics(accuracy))
        print(f"The {split} split of {len(labels):,} flows\n")
        report(results)


if __name__ == "__main__":
    main()

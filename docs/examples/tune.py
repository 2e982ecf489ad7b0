"""Tunes two costs of ahc011-chokudai with Optuna. Usage: tune.py [TRIALS] [SEEDS]"""

import json
import subprocess
import sys
from statistics import fmean

import optuna


def mean_score(trial: optuna.Trial, seeds: str) -> float:
    command = ["bento", "score", "ahc011-chokudai", "--seeds", seeds]
    command += ["--no-save", "--stream"]
    for name, low, high in [("EXCHANGE_COST", 10, 80), ("HOLE_COST", 0, 30)]:
        command += ["--env", f"{name}={trial.suggest_int(name, low, high)}"]

    scores: list[float] = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bento:
        for case in map(json.loads, bento.stdout or []):
            if case.get("event") != "case":
                continue
            scores.append(case["score"] or 0)
            # This pruner pairs trials by step, so the step is the seed.
            trial.report(scores[-1], int(case["name"]))
            if trial.should_prune():
                bento.terminate()
                raise optuna.TrialPruned
    if bento.returncode not in (0, 1) or not scores:
        raise RuntimeError(f"bento exited with {bento.returncode}")
    return fmean(scores)


def main(trials: str = "30", seeds: str = "0..50") -> None:
    pruner = optuna.pruners.WilcoxonPruner(p_threshold=0.1)
    study = optuna.create_study(direction="maximize", pruner=pruner)
    study.optimize(lambda trial: mean_score(trial, seeds), n_trials=int(trials))
    print(f"best mean {study.best_value:.0f} with {study.best_params}")


if __name__ == "__main__":
    main(*sys.argv[1:])

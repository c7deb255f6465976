"""Stands in for tensorc-run. Word N of the plan says what trial N does, and the last repeats.

usage: fake_runner.py COUNTER_FILE WORD... measure
"""

import json
import os
import signal
import sys
import time


def main():
    counter, *plan, _ = sys.argv[1:]
    with open(counter, "ab") as file:
        word = plan[min(file.tell(), len(plan) - 1)]
        file.write(b".")
    request = json.loads(sys.stdin.buffer.readline())
    assert len(sys.stdin.buffer.read()) == sum(request["modules"])
    if word == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if word == "hang":
        time.sleep(600)
    if word == "babble":
        return print("Welcome to the board")
    rounds = request["rounds"]
    # "noisy" has a good median, but wins hardly more than half of the rounds.
    ratios = [0.5] * 7 + [1.5] * (rounds - 7) if word == "noisy" else [float(word)] * rounds
    seconds = [[1e-3] * rounds, [ratio * 1e-3 for ratio in ratios]][: len(request["modules"])]
    print("Welcome to the board")
    reply = {"protocol": 1, "device": "board", "threads": 4, "seconds": seconds}
    print(json.dumps(reply), end="\r\n")


main()

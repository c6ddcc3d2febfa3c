"""A worker process: answers jobs until its input closes, as it does however the bot ends."""

import sys
from contextlib import suppress

import msgspec

from bot.engine.computer_player import decide, hint
from bot.engine.judge import judge
from bot.engine.worker_jobs import DecideJob, HintJob, Job, JudgeJob


def _answer(job: Job) -> object:
    match job:
        case DecideJob():
            return decide(job.match, job.seat, job.level)
        case HintJob():
            return hint(job.situation)
        case JudgeJob():
            return judge(job.entry)


def main() -> None:
    jobs: msgspec.json.Decoder[Job] = msgspec.json.Decoder(Job)
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        for line in sys.stdin.buffer:
            answers.write(msgspec.json.encode(_answer(jobs.decode(line))) + b"\n")
            answers.flush()


if __name__ == "__main__":
    main()

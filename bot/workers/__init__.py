"""Workers: child processes that do the slow work of the engine, of boards and of replays.

`parent.py` is the bot's end and `child.py` is the worker's. This file imports neither, so that
a worker starts without loading asyncio.
"""

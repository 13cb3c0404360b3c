"""The twin of TaskSpeed.java for mpi4py.futures, on its default settings."""

import statistics
import time
from collections.abc import Callable

from mpi4py import MPI
from mpi4py.futures import MPIPoolExecutor

TASK_SECONDS = 0.01


def increment(value: int) -> int:
    return value + 1


def compute(value: int) -> int:
    end = time.thread_time() + TASK_SECONDS
    while time.thread_time() < end:
        pass
    return value + 1


def seconds_for_each(count: int, rounds: int, run: Callable[[int], list[int]]) -> float:
    times = []
    for _ in range(1 + rounds):
        start = time.perf_counter()
        results = run(count)
        times.append((time.perf_counter() - start) / count)
        assert results == list(range(1, count + 1))
    return statistics.median(times[1:])


def main() -> None:
    workers = MPI.COMM_WORLD.size - 1
    with MPIPoolExecutor() as pool:

        def in_turn(count: int) -> list[int]:
            return [pool.submit(increment, i).result() for i in range(count)]

        def at_once(count: int) -> list[int]:
            futures = [pool.submit(increment, i) for i in range(count)]
            return [future.result() for future in futures]

        def mapped(count: int) -> list[int]:
            return list(pool.map(increment, range(count), chunksize=8192))

        def slow(count: int) -> list[int]:
            return list(pool.map(compute, range(count)))

        print(f"{'one task at a time':32}{seconds_for_each(500, 5, in_turn) * 1e6:8.2f} us")
        print(f"{'many tasks at once':32}{seconds_for_each(1000, 5, at_once) * 1e6:8.2f} us")
        rate = 1e-6 / seconds_for_each(300_000, 3, mapped)
        print(f"{'map, chunksize 8192':32}{rate:8.2f} million/s")
        efficiency = TASK_SECONDS / workers / seconds_for_each(100 * workers, 1, slow)
        print(f"{'map of 10 ms tasks':32}{100 * efficiency:8.2f} %")


if __name__ == "__main__":
    main()

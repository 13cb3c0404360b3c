package mpi.tasks;

import java.io.Serializable;

/** A {@link Runnable} that can travel to another rank, with a copy of all that it captures. */
@FunctionalInterface
public interface Action extends Runnable, Serializable {}

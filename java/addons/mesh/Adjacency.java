package mpi.mesh;

import java.util.Arrays;
import java.util.Objects;

/** The arrays of a graph or of a part of one. Empty weights or sizes stand for all ones. */
final class Adjacency {
  static final int[] NONE = {};

  final int[] offsets;
  final int[] neighbors;
  final int[] edgeWeights;
  final int weightCount;
  final int[] vertexWeights;
  final int[] vertexSizes;

  Adjacency(
      int[] offsets,
      int[] neighbors,
      int[] edgeWeights,
      int weightCount,
      int[] vertexWeights,
      int[] vertexSizes) {
    this.offsets = offsets;
    this.neighbors = neighbors;
    this.edgeWeights = edgeWeights;
    this.weightCount = weightCount;
    this.vertexWeights = vertexWeights;
    this.vertexSizes = vertexSizes;
  }

  Adjacency(int[] offsets, int[] neighbors, int[] edgeWeights) {
    this(offsets, neighbors, edgeWeights, 1, NONE, NONE);
  }

  int vertexCount() {
    return offsets.length - 1;
  }

  int degree(int vertex) {
    Objects.checkIndex(vertex, vertexCount());
    return offsets[vertex + 1] - offsets[vertex];
  }

  int[] neighborsOf(int vertex) {
    int degree = degree(vertex);
    return Arrays.copyOfRange(neighbors, offsets[vertex], offsets[vertex] + degree);
  }

  int[] edgeWeightsOf(int vertex) {
    int[] weights = new int[degree(vertex)];
    Arrays.setAll(weights, i -> edgeWeight(offsets[vertex] + i));
    return weights;
  }

  int edgeWeight(int edge) {
    return edgeWeights.length == 0 ? 1 : edgeWeights[edge];
  }

  int vertexWeight(int vertex, int weight) {
    Objects.checkIndex(vertex, vertexCount());
    Objects.checkIndex(weight, weightCount);
    return vertexWeights.length == 0 ? 1 : vertexWeights[vertex * weightCount + weight];
  }

  int vertexSize(int vertex) {
    Objects.checkIndex(vertex, vertexCount());
    return vertexSizes.length == 0 ? 1 : vertexSizes[vertex];
  }
}

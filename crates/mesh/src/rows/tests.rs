use super::*;

/// A linear congruential generator: the same cases on every run.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Mostly 0xff, so that floats are often NaNs of many payloads.
    fn bytes(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.below(400).min(255) as u8).collect()
    }

    fn indices(&mut self, count: usize, rows: usize) -> Vec<i32> {
        (0..count).map(|_| self.below(rows) as i32).collect()
    }
}

fn table<'a>(memory: &mut [u8], indices: Option<&'a [i32]>) -> Table<'a> {
    Table { memory, indices }
}

#[test]
fn any_number_of_workers_gives_the_bits_of_one_element_at_a_time() {
    use {Element::*, Operation::*};
    let mut random = Random(1);
    for case in 0..400 {
        let element = random.pick(&[Byte, Short, Char, Int, Long, Float, Double]);
        let operation = random.pick(&[Replace, Sum, Min, Max]);
        let (row_length, most) = random.pick(&[
            (1, 3000),
            (2, 90),
            (3, 90),
            (8, 90),
            (47, 30),
            (16, 1100),
            (9001, 3),
        ]);
        let (count, size) = (1 + random.below(most), element.width());
        let rows = count + random.below(3);
        let crowd = 1 + random.below(rows);
        let (from, mut to) = (random.indices(count, rows), random.indices(count, crowd));
        if random.below(2) == 0 {
            to.sort_unstable();
        }
        let (from, to) = (Some(&from[..]), Some(&to[..]));
        let (from, to) = random.pick(&[(from, None), (None, to), (from, to)]);
        // One byte in, so that nothing is aligned.
        let mut source = random.bytes(1 + rows * row_length * size);
        let before = random.bytes(source.len());

        let mut expected = before.clone();
        for (position, column) in (0..count).flat_map(|p| (0..row_length).map(move |c| (p, c))) {
            let cell = |memory: &mut [u8], indices: Option<&[i32]>| {
                let row = indices.map_or(position, |indices| indices[position] as usize);
                let cell = &mut memory[1 + (row * row_length + column) * size..][..size];
                Cursor {
                    row_zero: cell.as_mut_ptr(),
                    rows: 0..1,
                    indices: Some(&[0]),
                }
            };
            let run = Run {
                source: cell(&mut source, from),
                target: cell(&mut expected, to),
                positions: 0..1,
                stride: size,
                width: size,
                fetches_ahead: true,
            };
            // SAFETY: each cursor is one element of a live vector.
            assert!(unsafe { kernels::select(element, operation, &run)(&run) });
        }

        for workers in [1, 2, 3, 7, 16] {
            let mut actual = before.clone();
            let transfer = Transfer {
                source: table(&mut source[1..], from),
                target: table(&mut actual[1..], to),
                count,
                element,
                row_length,
                operation,
                planned: false,
                workers: 4,
            };
            // SAFETY: both tables are live vectors, and apart.
            unsafe { transfer.run_on(workers) }.unwrap();
            assert!(actual == expected, "case {case} with {workers} workers");
        }
    }
}

#[test]
fn a_false_plan_touches_nothing_outside_its_table() {
    for (row_length, bad) in [(1, 4), (1, -1), (3, 4), (3, i32::MIN)] {
        let (mut source, mut target) = (vec![1; 2 * row_length], vec![0; 6 * row_length]);
        let indices = [0, bad];
        let transfer = Transfer {
            source: table(&mut source, None),
            target: table(&mut target[row_length..5 * row_length], Some(&indices)),
            count: 2,
            element: Element::Byte,
            row_length,
            operation: Operation::Sum,
            planned: true,
            workers: 1,
        };
        // SAFETY: both tables are live vectors.
        let refusal = unsafe { transfer.run() }.unwrap_err();
        assert!(refusal.to_string().contains("only some rows"));
        assert_eq!(target.iter().sum::<u8>(), row_length as u8);
    }
}

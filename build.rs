//! Compiles the C file that supplies MPI's macros, and tells the crate which family it is for.

fn main() {
    println!("cargo:rerun-if-changed=src/raw/macros.c");
    println!("cargo:rustc-check-cfg=cfg(openmpi)");
    // The macros of `inventory` mention a system that this compiler may not know.
    println!(r#"cargo:rustc-check-cfg=cfg(target_os, values("qnx"))"#);
    let mpi = build_probe_mpi::probe().expect("no MPI found: set MPICC to its compiler wrapper");
    let mut build = cc::Build::new();
    build.file("src/raw/macros.c").includes(&mpi.include_paths);
    if let Some(mpicc) = &mpi.mpicc {
        build.compiler(mpicc);
    }
    if String::from_utf8_lossy(&build.expand()).contains("ompi_mpi_comm_world") {
        println!("cargo:rustc-cfg=openmpi");
    }
    build.compile("cartwheel_macros_c");
    guard_metis();
}

/// Sends METIS's signals, random numbers and printing to `metis_guard.c`.
fn guard_metis() {
    let guard = "src/mesh/metis_guard.c";
    println!("cargo:rerun-if-changed={guard}");
    cc::Build::new()
        .file(guard)
        .compile("cartwheel_metis_guard");
    let wrapped = "gk_sigtrap gk_siguntrap gk_errexit errexit rand srand \
                   printf fprintf puts putchar __printf_chk __fprintf_chk";
    for symbol in wrapped.split(' ') {
        println!("cargo:rustc-link-arg=-Wl,--wrap={symbol}");
    }
}

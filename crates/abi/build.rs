//! Compiles the C file that supplies MPI's macros, and tells the crate which interface it is for.

fn main() {
    println!("cargo:rerun-if-changed=src/macros.c");
    println!("cargo:rustc-check-cfg=cfg(openmpi, standard)");
    let mpi = build_probe_mpi::probe().expect("no MPI found: set MPICC to its compiler wrapper");
    let mut build = cc::Build::new();
    build.file("src/macros.c").includes(&mpi.include_paths);
    if let Some(mpicc) = &mpi.mpicc {
        build.compiler(mpicc);
    }
    let expanded = String::from_utf8_lossy(&build.expand()).into_owned();
    if expanded.contains("struct MPI_ABI_Comm") {
        println!("cargo:rustc-cfg=standard");
    } else if expanded.contains("ompi_mpi_comm_world") {
        println!("cargo:rustc-cfg=openmpi");
    }
    build.compile("cartwheel_macros_c");
}

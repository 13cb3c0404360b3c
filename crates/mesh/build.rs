//! Sends METIS's signals, random numbers and printing to `metis_guard.c`.

fn main() {
    let guard = "src/metis_guard.c";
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

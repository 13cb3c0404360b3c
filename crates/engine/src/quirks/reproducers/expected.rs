//! For `scripts/quirks`: prints each quirk's name, its reproducer, and whether the table lists it.
//! The arguments are the family and the text of `MPI_Get_library_version`.

#[path = "../mod.rs"]
mod quirks;

use quirks::{Family, Quirk};

fn main() {
    let [_, family, library_version] = &Vec::from_iter(std::env::args())[..] else {
        panic!("usage: expected openmpi|mpich LIBRARY_VERSION");
    };
    let family = match family.as_str() {
        "openmpi" => Family::OpenMpi,
        "mpich" => Family::Mpich,
        other => panic!("{other} is no family"),
    };
    quirks::resolve(library_version, family);
    let listed = Vec::from_iter(quirks::present());
    for quirk in Quirk::ALL {
        let (name, reproducer) = (quirk.name(), quirk.reproducer());
        println!("{name} {reproducer} {}", listed.contains(quirk));
    }
}

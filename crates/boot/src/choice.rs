//! Chooses one libmpi from the setting, the launcher and the search, or explains why there is none.

use crate::Environment;
use crate::family::Family;
use crate::launcher::Launcher;
use crate::library::Library;
use crate::search::{self, Place};
use std::collections::HashSet;
use std::path::Path;

const SETTING: &str = "the setting cartwheel.mpi";

/// The libraries that this run can use.
struct Wanted {
    /// Best first.
    families: Vec<Family>,
    /// The family of a launcher that can start only its own MPI, whichever ABI that has.
    maker: Option<Family>,
}

/// Opens an MPI of one of the `built` families for all to bind to. `setting` may be empty.
pub fn open(
    environment: &Environment,
    launcher: Option<&Launcher>,
    setting: &str,
    built: &[Family],
) -> Result<Library, String> {
    let named_family = Family::from_id(setting);
    let named_path = (named_family.is_none() && !setting.is_empty()).then(|| Path::new(setting));
    let maker = launcher
        .filter(|_| setting.is_empty())
        .and_then(|it| it.family);
    let required = match named_family {
        Some(family) => Some((family, SETTING.to_owned())),
        None => maker.zip(launcher.map(Launcher::describe)),
    };
    let mut families = match &required {
        Some((family, _)) if maker.is_some() => vec![*family, Family::Standard],
        Some((family, _)) => vec![*family],
        None => built.to_vec(),
    };
    families.retain(|it| built.contains(it));
    let wanted = Wanted { families, maker };
    let families = &wanted.families;
    if let Some(global) = Library::already_global() {
        return global.and_then(|it| wanted.accept(it)).map_err(|why| {
            format!(
                "another MPI is already loaded in this process: {why}.\n\
                 Take it out of LD_PRELOAD, or use its own mpirun."
            )
        });
    }
    let places = match named_path {
        Some(path) if path.is_dir() => vec![Place::installation(SETTING, path, families)],
        Some(path) => vec![Place {
            origin: SETTING.to_owned(),
            files: vec![path.to_owned()],
        }],
        None => search::places(environment, launcher, families),
    };
    first_usable(&places, &wanted).map_err(|tried| {
        if let Some((family, by)) = required.as_ref().filter(|it| !built.contains(&it.0)) {
            return not_built(*family, by);
        }
        let wanted = required.map_or("MPI library".to_owned(), |(family, by)| {
            format!("{} library, which {by} asks for", family.title())
        });
        format!(
            "found no usable {wanted}. Tried:\n{tried}\
             Install Open MPI or MPICH (version 4 or 5), or load its module. Or set CARTWHEEL_MPI \
             (or -Dcartwheel.mpi) to openmpi, mpich or abi, or to the path of a libmpi or of its \
             installation."
        )
    })
}

/// The first library that fits, else a line for each attempt.
fn first_usable(places: &[Place], wanted: &Wanted) -> Result<Library, String> {
    let mut seen = HashSet::new();
    let mut tried = String::new();
    for place in places {
        // A file that is named outright gets the system's own reason for its absence.
        let is_named = |file: &Path| place.files.len() == 1 || file.components().count() == 1;
        let mut files = place
            .files
            .iter()
            .filter(|it| is_named(it) || it.exists())
            .peekable();
        if files.peek().is_none() {
            let names: Vec<_> = wanted
                .families
                .iter()
                .flat_map(|it| it.sonames())
                .copied()
                .collect();
            tried += &format!("  {}: no {}\n", place.origin, names.join(" or "));
        }
        for file in files.filter(|&file| seen.insert(file)) {
            let opened = Library::inspect(file)
                .and_then(|library| wanted.accept(library))
                .and_then(|library| library.make_global().map(|()| library));
            match opened {
                Ok(library) => return Ok(library),
                Err(why) => tried += &format!("  {}: {}: {why}\n", place.origin, file.display()),
            }
        }
    }
    Err(tried)
}

impl Wanted {
    fn accept(&self, library: Library) -> Result<Library, String> {
        let usable = match self.maker {
            Some(maker) if maker != library.maker() => vec![maker.title()],
            _ if self.families.contains(&library.family) => return Ok(library),
            _ => self.families.iter().map(|family| family.title()).collect(),
        };
        Err(format!(
            "it is {}, and this run can use only {}",
            library.version,
            usable.join(" or ")
        ))
    }
}

fn not_built(family: Family, by: &str) -> String {
    let title = family.title();
    let cure = match family {
        Family::Standard => "without -PskipAbi".to_owned(),
        _ => format!("where {title}'s mpicc is installed"),
    };
    format!(
        "{by} asks for the {title} library, but this mpi.jar was built without it.\n\
         Build the jar again {cure}, or use another MPI."
    )
}

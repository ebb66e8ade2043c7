//! The names that people know rules by.

/// In lower case and with no spaces.
#[rustfmt::skip]
const NAMED: &[(&[&str], &str)] = &[
    (&["life", "conway", "conwaylife", "conwayslife", "gameoflife", "conwaysgameoflife", "gol"], "b3/s23"),
    (&["2x2"], "b36/s125"),
    (&["34life"], "b34/s34"),
    (&["amoeba"], "b357/s1358"),
    (&["anneal", "vote4/5"], "b4678/s35678"),
    (&["antilife"], "b0123478/s01234678"),
    (&["assimilation"], "b345/s4567"),
    (&["bacteria"], "b34/s456"),
    (&["coagulations"], "b378/s235678"),
    (&["conway--"], "b3/s2-ei3"),
    (&["coral"], "b3/s45678"),
    (&["corrosionofconformity"], "b3/s124"),
    (&["dayandnight", "day&night", "daynight"], "b3678/s34678"),
    (&["diamoeba"], "b35678/s5678"),
    (&["dotlife"], "b3/s023"),
    (&["drighlife"], "b367/s23"),
    (&["drylife"], "b37/s23"),
    (&["eightlife"], "b3/s238"),
    (&["electrifiedmaze"], "b45/s12345"),
    (&["flock"], "b3/s12"),
    (&["fredkin"], "b1357/s02468"),
    (&["gems"], "b3457/s4568"),
    (&["geology"], "b3578/s24678"),
    (&["gnarl"], "b1/s1"),
    (&["groundedlife"], "b35/s23"),
    (&["highlife"], "b36/s23"),
    (&["holstein"], "b35678/s4678"),
    (&["honeylife"], "b38/s238"),
    (&["htrees"], "b1/s012345678"),
    (&["iceballs"], "b25678/s5678"),
    (&["justfriends"], "b2-a/s12"),
    (&["leaplife"], "b2n3/s23-q"),
    (&["lifewithoutdeath", "lwod", "flakes", "inkspot"], "b3/s012345678"),
    (&["livefreeordie"], "b2/s0"),
    (&["longlife"], "b345/s5"),
    (&["lowdeath"], "b368/s238"),
    (&["lowlife"], "b3/s13"),
    (&["maze"], "b3/s12345"),
    (&["mazectric"], "b3/s1234"),
    (&["mazectricwithmice"], "b37/s1234"),
    (&["mazewithmice"], "b37/s12345"),
    (&["morley", "move"], "b368/s245"),
    (&["pedestrianlife"], "b38/s23"),
    (&["plowworld"], "b378/s012345678"),
    (&["pseudolife"], "b357/s238"),
    (&["replicator"], "b1357/s1357"),
    (&["seeds"], "b2/s"),
    (&["serviettes", "persianrug"], "b234/s"),
    (&["snowlife"], "b3/s1237"),
    (&["stains"], "b3678/s235678"),
    (&["startrek"], "b3/s0248"),
    (&["tlife"], "b3/s2-i34q"),
    (&["vote"], "b5678/s45678"),
    (&["walledcities"], "b45678/s2345"),
];

/// The counts of the rule with this name, which is in lower case and has no spaces.
pub(super) fn counts(name: &str) -> Option<&'static str> {
    // A mark between two words is as good as a space. Anywhere else it makes another name.
    let words = || name.split(['-', '_']);
    let plain: String = if words().any(str::is_empty) { name.into() } else { words().collect() };
    NAMED.iter().find(|(names, _)| names.contains(&&*plain)).map(|&(_, counts)| counts)
}

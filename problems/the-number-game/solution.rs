fn determine_outcome(a: i32, b: i32) -> String {
    // Manao can reach every run of A's digits, either way round, and the friend can keep B's digits for ever.
    let (a, b) = (a.to_string(), b.to_string());
    let reversed: String = b.chars().rev().collect();
    if a.contains(&b) || a.contains(&reversed) { "Manao wins" } else { "Manao loses" }.to_string()
}

/// The pile to take from and the amount, unless the position is lost.
fn winning_move(p: u64, q: u64) -> Option<(u8, u64)> {
    // The game is over, or the opponent can copy every move until it is.
    if p == 3 * q || q == 3 * p || (p == q && p % 3 != 0) {
        return None;
    }
    // Cut the larger pile down to a third of the smaller one, or else to the same size.
    let (larger, smaller) = (p.max(q), p.min(q));
    let left = if smaller % 3 == 0 { smaller / 3 } else { smaller };
    Some((if p > q { 1 } else { 2 }, larger - left))
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let piles: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for position in piles.chunks(2) {
        match winning_move(position[0], position[1]) {
            Some((pile, amount)) => println!("{pile} {amount}"),
            None => println!("0"),
        }
    }
}

//! A bounded, first-come-first-served queue for work that takes a core.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Lets a few jobs work at once and a bounded number wait.
pub(crate) struct Queue {
    places: Arc<Semaphore>,
    desks: Arc<Semaphore>,
}

/// A place in a [`Queue`]. Dropping it gives the place up.
pub(crate) struct Ticket {
    _place: OwnedSemaphorePermit,
    desks: Arc<Semaphore>,
}

/// The right to work, until it is dropped.
pub(crate) type Turn = OwnedSemaphorePermit;

const OPEN: &str = "a queue is never closed";

impl Queue {
    /// `places` counts the jobs at work too.
    pub fn new(desks: usize, places: usize) -> Queue {
        Queue { places: Semaphore::new(places).into(), desks: Semaphore::new(desks).into() }
    }

    /// A place, unless the queue is full.
    pub fn try_join(&self) -> Option<Ticket> {
        Some(Ticket { _place: self.places.clone().try_acquire_owned().ok()?, desks: self.desks.clone() })
    }

    /// A place, for work that has been promised and so cannot be refused.
    pub async fn join(&self) -> Ticket {
        Ticket { _place: self.places.clone().acquire_owned().await.expect(OPEN), desks: self.desks.clone() }
    }
}

impl Ticket {
    /// Waits behind everyone who asked for a turn earlier.
    pub async fn turn(&self) -> Turn {
        self.desks.clone().acquire_owned().await.expect(OPEN)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn refuses_when_full_and_serves_in_order() {
        let queue = Queue::new(1, 3);
        let [first, second, third] = [(); 3].map(|()| queue.try_join().unwrap());
        assert!(queue.try_join().is_none());

        let working = first.turn().now_or_never().unwrap();
        let (mut earlier, mut later) = (Box::pin(second.turn()), Box::pin(third.turn()));
        assert!((&mut earlier).now_or_never().is_none() && (&mut later).now_or_never().is_none());
        drop((working, first));
        assert!((&mut later).now_or_never().is_none());
        assert!(earlier.now_or_never().is_some());
        assert!(queue.try_join().is_some());
    }
}

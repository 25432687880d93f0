//! The requests that wait for the worker.

use std::collections::VecDeque;
use std::mem::discriminant;

use planground_protocol::Request;

/// A request replaces a waiting one that asks the same thing. `T` is the callback for the reply.
pub struct Queue<T>(VecDeque<(Request, T)>);

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Queue<T> {
    /// Returns the callback of the request that this one replaces.
    pub fn push(&mut self, request: Request, waiter: T) -> Option<T> {
        let outdated = self.0.iter().position(|(older, _)| replaces(&request, older));
        let replaced = outdated.and_then(|index| self.0.remove(index));
        match request {
            // The other requests are about the newest text, so its plan goes before them.
            Request::Plan(_) => self.0.push_front((request, waiter)),
            _ => self.0.push_back((request, waiter)),
        }
        replaced.map(|(_, waiter)| waiter)
    }

    pub fn pop(&mut self) -> Option<(Request, T)> {
        self.0.pop_front()
    }
}

fn replaces(newer: &Request, older: &Request) -> bool {
    match newer {
        Request::Plan(_) | Request::Hover { .. } | Request::Complete(_) | Request::Signature(_) => {
            discriminant(newer) == discriminant(older)
        }
        Request::Grade(_) => matches!(older, Request::Grade(_)),
        Request::Rehearse(_) => matches!(older, Request::Rehearse(_)),
        Request::Console { .. } | Request::ModuleCalls(..) | Request::ChooseVersion { .. } => false,
        _ => newer == older,
    }
}

#[cfg(test)]
mod tests {
    use planground_protocol::Project;

    use super::*;

    #[test]
    fn the_newest_plan_goes_first_and_other_questions_stay() {
        let plan = |seed| Request::Plan(Project { seed, ..Project::default() });
        let details = |address: &str| Request::Details { address: address.into() };
        let mut queue = Queue::default();
        let requests = [plan(1), details("a"), details("b"), details("a"), plan(2)];
        let replaced: Vec<_> = requests
            .into_iter()
            .zip(0..)
            .filter_map(|(request, n)| queue.push(request, n))
            .collect();
        assert_eq!(replaced, [1, 0]);
        let order: Vec<_> = std::iter::from_fn(|| queue.pop()).map(|(_, n)| n).collect();
        assert_eq!(order, [4, 2, 3]);
    }
}

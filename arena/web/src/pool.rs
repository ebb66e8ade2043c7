//! The page's web workers as a pool. `page/js/workers.js` starts them, and each runs a copy of this program.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};

use corelife_studio::host::errand::Errand;
use corelife_studio::host::pool::{Pool, Reply};

use crate::bridge::{self, Call};

/// For each worker, where the answers that it owes go, in order.
pub struct WebWorkers(Mutex<Vec<VecDeque<Reply>>>);

impl WebWorkers {
    pub fn new(count: usize) -> Self {
        Self(Mutex::new(std::iter::repeat_with(VecDeque::new).take(count).collect()))
    }

    fn queues(&self) -> MutexGuard<'_, Vec<VecDeque<Reply>>> {
        self.0.lock().expect("a panic ends the program")
    }

    /// Takes a worker's next answer, as JSON, or the reason why it will give no more.
    pub fn receive(&self, worker: usize, json: Result<String, String>) {
        let queue = &mut self.queues()[worker];
        match json {
            Ok(json) => queue.pop_front().expect("it answers only errands").send(bridge::from_json(json.as_bytes())),
            Err(reason) => queue.drain(..).for_each(|reply| reply.send(Err(reason.clone()))),
        }
    }

    /// Ends each worker that has only unwanted errands. A busy one hears no message, and a battle may take minutes.
    pub fn end_unwanted(&self) {
        for (worker, queue) in self.queues().iter_mut().enumerate() {
            if !queue.is_empty() && queue.iter().all(Reply::is_unwanted) {
                queue.clear();
                bridge::tell(&Call::EndWorker { worker });
            }
        }
    }
}

impl Pool for WebWorkers {
    fn cores(&self) -> usize {
        self.queues().len()
    }

    fn submit(&self, errand: Errand, reply: Reply) {
        self.end_unwanted();
        let mut queues = self.queues();
        let worker = (0..queues.len()).min_by_key(|&worker| queues[worker].len()).expect("there is a worker");
        queues[worker].push_back(reply);
        bridge::tell(&Call::SendErrand { worker, json: &bridge::to_json(&errand) });
    }
}

/// What a worker does with each message. They stay text in the scripts, whose numbers could not hold a seed.
pub fn run_errand(json: &str) -> String {
    bridge::to_json(&bridge::from_json::<Errand>(json.as_bytes()).run(&|| false))
}

//! The native memory that a Java thread shares with its calls. Java reads and writes it in a
//! nanosecond, where JNI needs twenty for each array. `codes::mail` has its layout.

use codes::{mail, report};

/// Valid during the call that was given it.
#[derive(Clone, Copy)]
pub struct Mailbox(pub(crate) *mut i64);

impl Mailbox {
    #[inline(always)]
    fn set(self, word: usize, value: i64) {
        // SAFETY: Java has made room for every word that its call can write.
        unsafe { self.0.add(word).write(value) }
    }

    #[inline(always)]
    pub(crate) fn return_element(self, bits: u64) {
        self.set(mail::ELEMENT, bits as i64);
        self.set(mail::HAS_ELEMENT, 1);
    }

    /// The list that Java has copied here, by the word at which it starts and its length.
    #[inline(always)]
    pub(crate) unsafe fn list<'a, T>(self, word: usize, len: usize) -> &'a [T] {
        // SAFETY: the caller passes what Java has reported.
        unsafe { std::slice::from_raw_parts(self.0.add(word).cast(), len) }
    }

    /// The numbers of the requests that Java has listed.
    ///
    /// # Safety
    /// Java must have listed this many, and the result must not outlive the call.
    #[inline(always)]
    pub unsafe fn requests<'a>(self, count: usize) -> &'a [i64] {
        // SAFETY: passed on from the caller.
        unsafe { self.list(mail::LISTS, count) }
    }

    /// Returns a second number, beside the native's own result.
    pub fn set_result(self, number: i64) {
        self.set(mail::RESULT, number);
    }

    /// Reports the call's own status.
    #[inline(always)]
    pub fn set_status(self, words: [i64; report::WORDS]) {
        self.set_words(mail::STATUS, words);
    }

    /// Writes report number `at` on a list of requests.
    ///
    /// # Safety
    /// Java must have listed `count` requests, which is more than `at`.
    #[inline(always)]
    pub unsafe fn set_report(self, count: usize, at: usize, words: [i64; report::WORDS]) {
        self.set_words(mail::LISTS + count + at * report::WORDS, words);
        self.set(mail::REPORTS, at as i64 + 1);
    }

    #[inline(always)]
    fn set_words(self, first: usize, words: [i64; report::WORDS]) {
        for (at, word) in words.into_iter().enumerate() {
            self.set(first + at, word);
        }
    }
}

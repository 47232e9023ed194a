// Says the cues that the computer gives, by the rule in voice/prompter.py.
"use strict";

class Speech {
  constructor(complain) {
    this.on = false;
    this.cues = [];
    this.said = [];
    this.saying = null;
    this.complain = complain;
  }

  // Phones speak only after a tap, so this is never remembered.
  turn(on) {
    this.on = on && "speechSynthesis" in window;
    if (on && !this.on) this.complain();
    this.hush();
    if (this.on) this.say({ key: null, text: "Hello!" });
  }

  follow(cues) {
    this.cues = cues;
    const keys = cues.map((cue) => cue.key);
    this.said = this.said.filter((key) => keys.includes(key));
    if (this.saying && this.saying.key !== null && !keys.includes(this.saying.key)) this.hush();
    this.next();
  }

  next() {
    const cue = this.cues.find((one) => one.fresh && !this.said.includes(one.key));
    if (!this.on || this.saying || !cue) return;
    this.said.push(cue.key);
    this.say(cue);
  }

  say(cue) {
    const words = new SpeechSynthesisUtterance(cue.text);
    words.lang = "en";
    // The other kind sends the children's names to the browser's maker.
    const voices = speechSynthesis.getVoices();
    const local = voices.filter((voice) => voice.localService);
    const voice = local.find((one) => one.default && /^en/.test(one.lang)) || local.find((one) => /^en/.test(one.lang)) || local[0];
    if (voice) words.voice = voice;
    else if (voices.length) return this.giveUp();
    // Holding the utterance keeps it from being collected before its end is told.
    const saying = (this.saying = { key: cue.key, words });
    words.onend = words.onerror = (event) => {
      if (this.saying !== saying) return;
      this.saying = null;
      if (/unavailable|failed|not-allowed/.test(event.error)) this.giveUp();
      else this.next();
    };
    speechSynthesis.speak(words);
  }

  giveUp() {
    this.on = false;
    this.complain();
  }

  hush() {
    if (this.saying) {
      this.saying = null;
      speechSynthesis.cancel();
    }
  }
}

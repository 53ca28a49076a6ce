//! Flattening statecharts, and playing scenarios on machines.

use crate::{course, fuzz, read, refusal};
use edgebook_machines::scenario::Flow;
use edgebook_machines::suite::Test;
use edgebook_machines::{Machine, Table, symbols};

fn run(machine: &Machine, inputs: &str) -> Test {
    let word = symbols::read_indices(inputs, &machine.inputs, "input").unwrap();
    Test::expecting(&Table::of(machine, "").unwrap(), &word)
}

fn outputs(machine: &Machine, inputs: &str) -> String {
    machine.spell_outputs(&run(machine, inputs).outputs)
}

#[test]
fn the_lift_keeps_its_guards_and_its_history() {
    let lift = course("lift");
    assert_eq!(lift.states.len(), 20);
    assert_eq!(
        outputs(&lift, "down up stop resume arrive door up arrive door up"),
        "refused raise brake+alarm quiet+raise brake+open close raise brake+open close refused"
    );
}

const NESTED: &str = "
state A {
  entry / inA
  exit / outA
  on tick / tock
  state B {
    entry / inB
    exit / outB
    B1 -> B2 : next
    B2 -> B1 : leave / inner
  }
  B -> C : skip
}
A -> A : again / self
A -> Z : leave
B2 -> Z : jump
Z -> A.history : shallow
Z -> A.deep-history : deep
Z -> A : afresh
";

#[test]
fn actions_run_in_order_and_inner_transitions_win() {
    let chart = read(NESTED);
    assert_eq!(
        outputs(&chart, "again tick next leave skip"),
        "outB+outA+self+inA+inB tock - inner outB"
    );
    let end = |inputs| chart.states[*run(&chart, inputs).states.last().unwrap()].clone();
    let ends = ["next jump deep", "next jump shallow", "skip leave shallow", "skip leave afresh"];
    assert_eq!(ends.map(end), ["B2", "B1", "C", "B1"]);
}

#[test]
fn mistakes_in_a_statechart_are_named() {
    assert!(refusal("var n: 0..2\nA -> A : x / n++").starts_with("line 2: `n` can become 3"));
    assert!(refusal("A -> A : x [n > 0]").contains("`n` isn't declared"));
    assert!(refusal("var n: 0..9999\nA -> A : x / n++").contains("more than 1000 states"));
    assert!(refusal("A -> B.history : x").contains("no history"));
    let never = read("var open = false\nA -> B : x [open]");
    assert_eq!((&never.never_entered[..], never.notes.len()), (&["B".to_owned()][..], 1));
    fuzz(NESTED, |text| drop(edgebook_machines::formats::read(text)));
}

const USE_CASE: &str = "title: Withdraw
1. Inserts a card: card / ask-pin
2. Enters the PIN: pin / ask-amount
3. Asks for cash: amount / cash, eject
2a. Wrong PIN: bad-pin / warn
resume 2
2b. Wrong again: bad-pin / keep-card
end
3a. Too much: too-much / decline
3a2. Gives up: cancel / eject
end";

const SEQUENCE: &str = "User -> ATM : card
ATM --> User : ask-pin
opt a slip
  User -> ATM : bad-pin
  ATM -> User : warn
end
User -> ATM : pin
ATM -> User : ask-amount
loop
  User -> ATM : too-much
  ATM -> User : decline
end
alt pays
  User -> ATM : amount
  ATM -> User : cash
else gives up
  User -> ATM : cancel
end
ATM -> User : eject";

#[test]
fn scenarios_become_tests_that_take_their_links() {
    let machine = course("cash");
    for text in [USE_CASE, SEQUENCE] {
        let flow = Flow::parse(text).unwrap();
        let played = flow.play(&machine).unwrap();
        assert_eq!(played.disagreements, []);
        for (link, witness) in played.witnesses.iter().enumerate() {
            assert!(flow.links_taken(&machine, witness.as_ref().unwrap()).unwrap().contains(&link));
        }
        for partial in ["card pin", "card pin amount card"] {
            assert_eq!(flow.links_taken(&machine, &run(&machine, partial)), None);
        }
        fuzz(text, |text| drop(Flow::parse(text).map(|flow| flow.play(&machine))));
    }
    let witnesses = Flow::parse(USE_CASE).unwrap().play(&machine).unwrap().witnesses;
    assert_eq!(machine.spell(&witnesses[4].as_ref().unwrap().inputs), "card bad-pin bad-pin");
}

#[test]
fn a_scenario_that_the_machine_contradicts_is_reported() {
    let flow = Flow::parse(&USE_CASE.replace("keep-card", "eject")).unwrap();
    let played = flow.play(&course("cash")).unwrap();
    assert_eq!(played.witnesses[4], None);
    assert!(
        played.disagreements[0].to_string().starts_with("line 7: the scenario expects `eject`")
    );
}

"""Prints the size of AALpy's Wp suite for a Mealy machine with one extra state, and its time."""

import json
import sys
import time

from aalpy import load_automaton_from_file
from aalpy.oracles.WpMethodEqOracle import first_phase_it, second_phase_it

DEPTH = 2

machine = load_automaton_from_file(sys.argv[1], "mealy", compute_prefixes=True)
began = time.perf_counter()
alphabet = machine.get_input_alphabet()
states = {state.prefix for state in machine.states}
transitions = {prefix + (letter,) for prefix in states for letter in alphabet}
tests = set(first_phase_it(alphabet, states, DEPTH, machine.compute_characterization_set()))
tests.update(second_phase_it(machine, alphabet, transitions - states, DEPTH))
milliseconds = 1000 * (time.perf_counter() - began)

ordered = sorted(tests)
kept = [test for test, later in zip(ordered, ordered[1:] + [()]) if later[: len(test)] != test]
symbols = sum(map(len, kept))
print(json.dumps({"states": len(states), "symbols": symbols, "milliseconds": milliseconds}))

@kitchen
Feature: A second world with an equal text

  Scenario: It gets its own step
    Given a fresh start
    Then the kitchen is clean

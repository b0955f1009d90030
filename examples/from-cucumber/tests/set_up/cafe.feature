@cafe
Feature: A suite that is set up in code

  Scenario: The set-up has run
    Given a fresh start
    Then the cafe has been opened

  Scenario: An untouched world is checked
    Then no cup is sold

  @wip
  Scenario: A tag leaves it out
    Then this is never reached

  Scenario: Draft: its title leaves it out
    Then this is never reached

  @allow.skipped
  Scenario: It is undefined on purpose
    Given a fresh start
    When a robot serves
    Then this is never reached

  @ignore
  Scenario: Only cucumber-rs runs it by default
    Then the ignored scenario was asked for

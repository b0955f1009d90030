Feature: What a step is given

  Each side checks its own line, which holds what the step got as Rust's Debug writes it.

  Scenario: A doc string has no newline at either end
    Given the text
      """
      tea
      """
    Then cucumber-rs gives "\ntea\n"
    And bdd gives ("tea", None)

  Scenario: A doc string loses the indentation of its fence, not that of its lines
    Given the text
      """
        tea
          milk
      """
    Then cucumber-rs gives "\ntea\n  milk\n"
    And bdd gives ("  tea\n    milk", None)

  Scenario: A media type is no part of the text
    Given the text
      """json
      [1]
      """
    Then cucumber-rs gives "json\n      [1]\n"
    And bdd gives ("[1]", Some("json"))

  Scenario: A doc string may stand before the captures
    Given the file "menu"
      """
      tea
      """
    Then cucumber-rs gives ("menu", "\ntea\n")
    And bdd gives ("menu", "tea")

  Scenario: A string that stands before the captures takes the first of them
    Given the misread file "menu"
      """
      tea
      """
    Then cucumber-rs gives ("menu", "\ntea\n")
    And bdd gives ("tea", "menu")

  Scenario: An escaped quote loses its backslash
    Given the string "a \"flat\" white\n"
    Then cucumber-rs gives "a \\\"flat\\\" white\\n"
    And bdd gives "a \"flat\" white\\n"

  Scenario: A regular expression keeps the backslash
    Given the raw string "a \"flat\" white"
    Then cucumber-rs gives "a \\\"flat\\\" white"
    And bdd gives "a \\\"flat\\\" white"

  Scenario: A nested group is rewritten to give the same values
    Given a big red cup
    Then cucumber-rs gives ("big red", "red")
    And bdd gives ("big red", "red")

  Scenario: A named group goes to the parameter of its name
    Given a trip from Oslo to Rome
    Then cucumber-rs gives "from Rome to Oslo"
    And bdd gives "from Oslo to Rome"

  Scenario: A custom type gets the whole match
    Given the seats 4-6
    Then cucumber-rs gives "4"
    And bdd gives "4-6"

  Scenario: Only ASCII has a case
    Given the drink CAFÉ
    Then cucumber-rs gives Some("CAFÉ")
    And bdd gives None

  @cafe
  Rule: Hooks

    @slow
    Scenario: A hook reads the scenario
      Given what the hook saw
      Then cucumber-rs gives ("A hook reads the scenario", ["slow"])
      And bdd gives ("A hook reads the scenario", ["@cafe", "@slow"])

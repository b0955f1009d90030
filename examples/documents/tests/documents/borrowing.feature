Feature: Borrowing
  As a member
  I want to take books home
  So that I can read them in my own time

  Background:
    Given these books
      | title       | copies |
      | Emma        | 1      |
      | Middlemarch | 2      |
      | Ulysses     | 1      |

  @smoke
  Scenario: A book leaves the shelf
    When Ann borrows "Middlemarch"
    Then the shelf has 1 of "Middlemarch"

  Scenario: The last copy is out
    Given Ann has borrowed "Emma"
    When Bob asks for "Emma"
    Then it is refused because no copy is on the shelf

  Rule: A member may have two books

    Scenario: A third is refused
      Given Ann has borrowed "Emma"
      And Ann has borrowed "Middlemarch"
      When Ann asks for "Ulysses"
      Then it is refused because too many books are out
      And the shelf has 1 of "Ulysses"

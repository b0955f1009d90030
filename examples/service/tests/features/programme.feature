Feature: The programme
  Customers see which shows are on sale, and how many seats each has left.

  Background:
    Given these shows are on sale
      | name      | seats |
      | Macbeth   | 20    |
      | King Lear | 30    |

  Scenario: A new show is listed in the order of names
    When Hamlet is put on sale with 10 seats
    Then the request is accepted
    And the programme is
      | name      | seats_left |
      | Hamlet    | 10         |
      | King Lear | 30         |
      | Macbeth   | 20         |

  Scenario: A show goes on sale only once
    When Macbeth is put on sale with 99 seats
    Then the request is refused with 409: the show is already on sale
    And Macbeth has 20 seats left

  Scenario Outline: A booking takes seats from its own show
    When Ann books <seats> seats for King Lear
    Then the request is accepted
    And the programme is
      | name      | seats_left |
      | King Lear | <left>     |
      | Macbeth   | 20         |

    Examples:
      | seats | left |
      | 2     | 28   |
      | 30    | 0    |

  Scenario: Cancelled seats go back on sale
    Given Bob has booked 5 seats for Macbeth
    When Bob cancels the booking for Macbeth
    Then the request is accepted
    And Macbeth has 20 seats left

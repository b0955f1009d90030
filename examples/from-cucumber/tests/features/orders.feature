Feature: Café orders

  Background:
    Given the menu
      | drink  | cents |
      | tea    | 200   |
      | coffee | 300   |

  Scenario Outline: The size sets the price
    When I order <count> <size> <drink>
    Then I owe <total> cents

    Examples:
      | count | size  | drink   | total |
      | 1     | small | tea     | 200   |
      | 2     | large | coffees | 900   |

  @happy-hour
  Scenario: Happy hour halves the bill
    When I order 1 small coffee
    Then the bill is 150 cents

  Rule: A receipt lists every order

    @serial
    Scenario: Two orders
      When I order 1 small tea
      And I order 1 large tea
      Then the receipt reads
        """
        tea 200
        tea 300
        """

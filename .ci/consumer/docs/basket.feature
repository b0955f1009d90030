Feature: Basket

  Scenario: Apples add up
    Given a basket of 2 apples
    When 3 more go in
    Then it holds 5 apples

  @wrong
  Scenario: Apples multiply
    Given a basket of 2 apples
    When 3 more go in
    Then it holds 6 apples

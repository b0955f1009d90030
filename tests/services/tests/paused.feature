Feature: A paused clock

  @start_paused @timeout(60s)
  Scenario: An hour takes no time
    Given a job of 3000 seconds
    When an hour goes by
    Then it is done

CREATE TABLE IF NOT EXISTS shows (
    name text COLLATE "C" PRIMARY KEY,
    seats_left integer NOT NULL CHECK (seats_left >= 0)
);

CREATE TABLE IF NOT EXISTS bookings (
    show text COLLATE "C" REFERENCES shows,
    customer text,
    seats integer NOT NULL CHECK (seats > 0),
    PRIMARY KEY (show, customer)
);

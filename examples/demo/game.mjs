const TOP_SPEED = 300;

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {import("understudy").AppScript} */
export default function setUp(game) {
  setUpMenu(game);
  setUpRace(game);
}

function setUpMenu(game) {
  const menu = game.scene("TMainScene");
  game.answer("save", () => menu.set({ status: `Saved ${menu.get("driver") || "a driver with no name"}` }));
  menu.handle({
    onFrame: () => menu.set({ revs: clamp(menu.get("revs") + (menu.isKeyDown("Up") ? 1 : -1), 0, 100) }),
  });
}

function setUpRace(game) {
  const race = game.scene("Race");
  const car = { speed: 0, metres: 0, lane: 50 };
  const reading = () => ({ speed: Math.round(car.speed), metres: Math.round(car.metres), lane: Math.round(car.lane) });

  race.hotKey("Escape", () => game.switchTo("TMainScene"));
  race.handle({
    onFrame({ elapsedMs }) {
      const seconds = elapsedMs / 1000;
      const push = race.isKeyDown("Up") ? 60 : race.isKeyDown("Down") ? -120 : -20;
      car.speed = clamp(car.speed + push * seconds, 0, TOP_SPEED);
      car.metres += (car.speed / 3.6) * seconds;
      car.lane = clamp(car.lane + (race.isKeyDown("Right") - race.isKeyDown("Left")) * 30 * seconds, 30, 70);
      race.set(reading());
    },
  });

  game.registerCommand("car.state", reading, {
    description: "Reports the car's speed, distance and lane.",
    params: {},
  });
  game.registerCommand(
    "car.wait",
    (request) => {
      const speed = Number(request.param("SPEED"));
      if (!(speed > 0 && speed <= TOP_SPEED)) throw new Error(`SPEED should be 1..${TOP_SPEED}`);
      if (car.speed >= speed) return reading();
      if (race.status !== "active" || !race.isKeyDown("Up")) throw new Error("the car is not speeding up");
      return game.PENDING_ORDERED;
    },
    { description: "Answers once the car is going that fast.", params: { SPEED: "in km/h" } },
  );
}

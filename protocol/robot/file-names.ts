export const REQUEST_FILE = "robot_in.txt";
export const ANSWER_FILE = "robot_out.txt";
export const LOG_FILE = "game.log";

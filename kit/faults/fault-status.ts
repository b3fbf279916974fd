export interface FaultStatus {
  readonly name: string;
  readonly argument: string;
  readonly fired: boolean;
  /** Whether the fault has done all that it ever will. */
  readonly spent: boolean;
  /** Whether it is holding back a request or an answer at this moment. */
  readonly holding: boolean;
}

// Written by `python -m scripts.board_type` from state.py, which explains the fields.

export interface HandState {
  count?: number;
  known?: string;
  groups?: string[];
  deadwood?: number;
  after?: Record<string, number>;
  counts?: Record<string, number>;
  owner?: string;
}

export interface Badge {
  text: string;
  look: string;
  words: string;
}

export interface Ending {
  kind: "knock" | "gin" | "undercut" | "void" | "match";
  fortune: "good" | "bad" | "";
  knocker: "near" | "far" | "";
  call: string;
  scorer: "near" | "far" | "";
  points: number;
  before: number;
}

export interface BoardState {
  mode?: "play" | "curtain" | "over" | "review";
  position?: number;
  event?: "dealt" | "moved" | "ended";
  hand?: number;
  step?: number;
  seat?: number;
  shared?: boolean;
  turn?: "near" | "far" | "";
  dealer?: "near" | "far" | "";
  stock?: number;
  pile?: string;
  knockCard?: string;
  near?: HandState;
  far?: HandState;
  owners?: Record<string, string>;
  drawn?: string;
  kept?: string[];
  last?: string;
  laid?: string[];
  legal?: Record<string, string>;
  best?: string;
  gin?: string;
  reasons?: Record<string, string>;
  why?: string;
  limit?: number;
  badges?: Record<string, Badge[]>;
  marked?: string;
  seal?: string;
  proof?: string;
  say?: string;
  title?: string;
  place?: string;
  covers?: boolean;
  ending?: Ending;
}

// How a droplet behaves, for the kernel and its oracle. Heights are in gully depths.

/** A droplet dries up after this many steps. */
export const STEPS = 64;
/** How much its heading counts beside an ordinary slope. */
export const INERTIA = 0.15;
/** How soon its speed follows the slope. One that rocks in a hollow has none, and so digs no pit. */
export const RESPONSE = 0.2;
/** The most that it can carry. */
export const CAPACITY = 1.3;
/** The share of its spare capacity that it fills in a step, and of its excess that it drops. */
export const PICKUP = 0.08;
export const SETTLING = 0.12;
/** It drops no more than this in a step, nor more than a quarter of an ordinary fall. */
export const MOST_DROPPED = 0.05;
/** It digs nothing from land that has lost this much. */
export const DEEPEST = 1.3;
/** How much it levels the land beneath it: the banks of a gully, and a fan as it is laid. */
export const CREEP = 0.045;
export const SPREADING = 0.6;

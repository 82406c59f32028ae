import { z } from 'zod';
import { remembered } from './preferences';

/** The label of the sidebar's open tab. */
export const sideTab = remembered('sideTab', z.string(), 'Layer');

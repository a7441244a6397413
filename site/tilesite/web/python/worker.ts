/** The worker that a page's figures share. */

import { serve } from "./serving";

serve();

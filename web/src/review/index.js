import { Instance } from "../instance.js";
import { WhirlReview } from "./element.js";

Instance.file = "whirl-review.wasm";
if (!customElements.get("whirl-review")) customElements.define("whirl-review", WhirlReview);

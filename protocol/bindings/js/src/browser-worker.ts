import { serve } from "./thread.js";

const handle = serve((notice) => postMessage(notice));
onmessage = ({ data }) => handle(data);

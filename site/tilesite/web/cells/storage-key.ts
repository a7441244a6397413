export const STORAGE_KEY = `tilelife-cells ${location.pathname.replace(/index\.html$/, "")}`;
